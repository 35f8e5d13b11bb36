/** H2, as the evaluator of translated queries over the store's rows. */
package io.mcx.local.engine;
