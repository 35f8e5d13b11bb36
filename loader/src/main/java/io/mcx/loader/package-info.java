/**
 * Loads Parquet files into a table; start at {@link io.mcx.loader.Uploader} or {@link
 * io.mcx.loader.Inspection}.
 */
package io.mcx.loader;
