/** Where an export's bytes go: staged, perhaps encrypted, then published whole. */
package io.mcx.export.destination;
