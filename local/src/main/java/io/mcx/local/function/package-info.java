/** Casts, built-in functions and users' functions: what a query calls for each row. */
package io.mcx.local.function;
