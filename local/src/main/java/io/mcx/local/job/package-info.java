/** Runs submitted MapReduce jobs in odps-mapred-local, each in a child JVM. */
package io.mcx.local.job;
