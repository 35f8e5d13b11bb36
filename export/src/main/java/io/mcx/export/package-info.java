/** Exports tables and queries to files: source, mask, format, encrypt, destination. */
package io.mcx.export;
