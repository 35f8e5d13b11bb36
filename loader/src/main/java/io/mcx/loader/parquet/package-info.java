/** Reads Parquet footers, schemas and pages into batches of primitives, without Hadoop. */
package io.mcx.loader.parquet;
