package io.mcx.loader.parquet;

import javax.annotation.Nullable;

/** A file is damaged, or uses something that cannot be read. Whoever catches it knows the file. */
public final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unreadable(String message) {
    super(message);
  }

  private Unreadable(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public static Unreadable damaged(String fact) {
    return damaged(fact, null);
  }

  static Unreadable damaged(String fact, @Nullable Throwable cause) {
    return new Unreadable("the file is damaged: " + fact + ". Copy or write it again.", cause);
  }

  static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw damaged(otherwise);
    }
  }

  /** Refuses a size that a file claims, before anything of that size is allocated. */
  static int checkSize(String what, long bytes, int heapShare) {
    long limit = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / heapShare);
    if (bytes < 0 || bytes > limit) {
      throw new Unreadable(
          what
              + " claims "
              + bytes
              + " bytes, past the limit of "
              + (limit >> 20)
              + " MB for this heap. If the file is not damaged, give JAVA_OPTS a larger -Xmx.");
    }
    return (int) bytes;
  }
}
