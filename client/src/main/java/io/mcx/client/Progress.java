package io.mcx.client;

/** Hears how an upload or export is going. Calls may come from several threads at once. */
public interface Progress {
  /** Ignores everything. */
  Progress NONE = new Progress() {};

  /** More rows are known to be coming. */
  default void expect(long rows) {}

  /** Rows were moved, in this many bytes. Both are negative when a block starts over. */
  default void advance(long rows, long bytes) {}

  /** Something that the user should know, such as a renamed column. */
  default void notice(String message) {}
}
