/** The mcx command: options, printing and exit codes. */
package io.mcx.cli;
