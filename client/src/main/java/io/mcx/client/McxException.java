package io.mcx.client;

import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import javax.annotation.Nullable;

/** A failure that a user can act on. Its message names the place, the fact and the way out. */
public class McxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What the caller may conclude. */
  public enum Kind {
    /** The service, the network or the disk failed. Running it again is safe. */
    FAILED,
    /** The options or the settings are wrong. */
    USAGE,
    /** The data or the target was refused. No row was committed. */
    REFUSED,
    /** A commit may or may not have happened. The message says how to find out. */
    UNKNOWN
  }

  private final Kind kind;

  public McxException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public static McxException failed(String message) {
    return new McxException(Kind.FAILED, message, null);
  }

  /** A failure to do something with a file, such as {@code "write out.tsv"}. */
  public static McxException cannot(String action, IOException cause) {
    return new McxException(Kind.FAILED, "Cannot " + action + ": " + reason(cause) + ".", cause);
  }

  public static McxException usage(String message) {
    return new McxException(Kind.USAGE, message, null);
  }

  public static McxException refused(String message) {
    return new McxException(Kind.REFUSED, message, null);
  }

  /** The calling thread was interrupted. Its flag is set again for the caller's caller. */
  public static McxException interrupted() {
    Thread.currentThread().interrupt();
    return failed("Interrupted.");
  }

  /** Whatever a worker threw, as a failure that can be shown. */
  public static McxException of(Throwable thrown) {
    if (thrown instanceof McxException) {
      return (McxException) thrown;
    }
    String message =
        thrown instanceof OutOfMemoryError
            ? "Out of memory in a heap of "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB. Use fewer --threads, or a larger heap, such as JAVA_OPTS=-Xmx4g."
            : "Unexpected failure: " + thrown + ". --verbose shows where.";
    return new McxException(Kind.FAILED, message, thrown);
  }

  /** Why it failed, in words: the JDK gives only a path for the common cases. */
  public static String reason(Throwable cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      return "permission denied";
    } else if (cause instanceof FileAlreadyExistsException) {
      return cause.getMessage() + " is in the way";
    } else if (cause instanceof ClosedByInterruptException) {
      return "interrupted";
    } else if (cause instanceof CharacterCodingException) {
      return "it is not UTF-8 text. Save it as UTF-8";
    } else if (cause instanceof UnknownHostException) {
      return "unknown host " + cause.getMessage();
    }
    return cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** The same failure, with the place where it happened in front. */
  public McxException at(String place) {
    return new McxException(kind, place + ": " + getMessage(), this);
  }

  /** The same failure, with one more sentence. */
  public McxException adding(String sentence) {
    return new McxException(kind, getMessage() + " " + sentence, this);
  }
}
