/** Turns Parquet columns into Tunnel records, deciding once for each column how. */
package io.mcx.loader.convert;
