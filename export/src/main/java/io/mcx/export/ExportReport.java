package io.mcx.export;

import java.time.Duration;
import java.util.List;

/** What an export published. */
public final class ExportReport {
  private final List<ExportedFile> files;
  private final Duration time;

  ExportReport(List<ExportedFile> files, Duration time) {
    this.files = List.copyOf(files);
    this.time = time;
  }

  /** Empty if an incremental export found nothing new. */
  public List<ExportedFile> files() {
    return files;
  }

  public long rows() {
    return files.stream().mapToLong(ExportedFile::rows).sum();
  }

  public long bytes() {
    return files.stream().mapToLong(ExportedFile::bytes).sum();
  }

  public long guardedCells() {
    return files.stream().mapToLong(ExportedFile::guardedCells).sum();
  }

  public Duration time() {
    return time;
  }
}
