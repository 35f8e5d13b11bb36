/** The REST and Tunnel protocols, on one port of the loopback interface. */
package io.mcx.local.http;
