package io.mcx.export;

import io.mcx.client.Workers;
import java.util.function.Function;

/** One file to be written. */
final class FileJob {
  /** For messages and the audit log, so without values of masked keys or of a query. */
  final String label;

  final String title;
  final String destination;
  final Function<Workers, Source> source;
  final Runnable afterPublishing;

  FileJob(
      String label,
      String title,
      String destination,
      Function<Workers, Source> source,
      Runnable afterPublishing) {
    this.label = label;
    this.title = title;
    this.destination = destination;
    this.source = source;
    this.afterPublishing = afterPublishing;
  }
}
