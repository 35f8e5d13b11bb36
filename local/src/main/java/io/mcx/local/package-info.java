/** A strict stand-in for MaxCompute that keeps one project in a folder. */
package io.mcx.local;
