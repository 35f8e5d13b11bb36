/** Runs statements: DDL on the store, and queries translated from Druid's tree for H2. */
package io.mcx.local.sql;
