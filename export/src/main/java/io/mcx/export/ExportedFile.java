package io.mcx.export;

/** One published file. */
public final class ExportedFile {
  private final String source;
  private final String destination;
  private final long rows;
  private final long bytes;
  private final String sha256;
  private final long guardedCells;

  ExportedFile(
      String source, String destination, long rows, long bytes, String sha256, long guardedCells) {
    this.source = source;
    this.destination = destination;
    this.rows = rows;
    this.bytes = bytes;
    this.sha256 = sha256;
    this.guardedCells = guardedCells;
  }

  /** The table and partition, or the query without its values. */
  public String source() {
    return source;
  }

  public String destination() {
    return destination;
  }

  public long rows() {
    return rows;
  }

  public long bytes() {
    return bytes;
  }

  /** Of the bytes as they were published, so after any encryption. */
  public String sha256() {
    return sha256;
  }

  /** CSV cells that got a leading quote, so that a spreadsheet does not run them. */
  public long guardedCells() {
    return guardedCells;
  }
}
