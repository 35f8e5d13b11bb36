/** Types, columns, tables and partitions, and how their names are written in SQL. */
package io.mcx.client.schema;
