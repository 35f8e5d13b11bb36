package io.mcx.export;

import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.Settings;
import java.time.Duration;

/** Exports tables and queries. Every failure is an {@link McxException}. */
public final class Exporter {
  private final Settings settings;

  public Exporter(Settings settings) {
    this.settings = settings;
  }

  /** When one of several files fails, the others still finish, and then the failure is thrown. */
  public ExportReport export(ExportOptions options, Progress progress) {
    long start = System.nanoTime();
    try (AuditLog audit = new AuditLog(settings, options)) {
      return new ExportReport(
          new ExportRun(settings, options, audit, progress).run(),
          Duration.ofNanos(System.nanoTime() - start));
    }
  }
}
