/** Tunnel sessions: blocks go up, and row ranges come down. */
package io.mcx.client.tunnel;
