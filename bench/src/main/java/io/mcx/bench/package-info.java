/** Benchmarks on synthetic data that set mcx beside plain SDK code, as ratios in one run. */
package io.mcx.bench;
