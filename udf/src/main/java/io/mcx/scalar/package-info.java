/** The text of the scalar values that workers hand to functions and jobs. */
package io.mcx.scalar;
