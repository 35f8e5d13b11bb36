/** SQL functions; their class names appear in users' {@code create function} statements. */
package io.mcx.udf;
