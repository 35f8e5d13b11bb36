/** Turns decoded rows into TSV, CSV, JSON Lines or xlsx. */
package io.mcx.export.format;
