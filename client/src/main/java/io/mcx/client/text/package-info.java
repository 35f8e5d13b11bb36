/** The text of values, written once for files and the terminal, straight into bytes. */
package io.mcx.client.text;
