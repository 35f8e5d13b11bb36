package io.mcx.loader;

import java.time.Duration;

/** What an upload committed. */
public final class UploadReport {
  private final UploadPlan plan;
  private final long rowsCommittedEarlier;
  private final long bytes;
  private final Duration time;

  UploadReport(UploadPlan plan, long rowsCommittedEarlier, long bytes, Duration time) {
    this.plan = plan;
    this.rowsCommittedEarlier = rowsCommittedEarlier;
    this.bytes = bytes;
    this.time = time;
  }

  public UploadPlan plan() {
    return plan;
  }

  /** All rows of the input. */
  public long rows() {
    return plan.rows();
  }

  /** Those of them that an interrupted run had committed. */
  public long rowsCommittedEarlier() {
    return rowsCommittedEarlier;
  }

  /** The bytes of the records that this run sent, before compression. */
  public long bytes() {
    return bytes;
  }

  public Duration time() {
    return time;
  }
}
