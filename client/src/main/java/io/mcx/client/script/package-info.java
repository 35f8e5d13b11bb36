/** Runs odpscmd scripts: SQL goes to the service, and the rest becomes REST calls or a driver. */
package io.mcx.client.script;
