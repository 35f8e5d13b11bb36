/** MaxCompute's types, values and tokens, and the refusals that the local service gives. */
package io.mcx.local.model;
