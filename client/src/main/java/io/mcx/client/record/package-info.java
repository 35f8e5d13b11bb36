/** Tunnel's record format: an encoder and a decoder that make no object for a value. */
package io.mcx.client.record;
