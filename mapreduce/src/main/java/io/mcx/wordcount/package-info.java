/** The WordCount job: mapper, combiner, reducer and the driver that submits them. */
package io.mcx.wordcount;
