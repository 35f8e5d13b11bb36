package io.mcx.local.http;

/** A failure of the hosted service that a test can ask for. */
public enum Fault {
  /** A block is answered with 500. */
  FAILED_BLOCK,
  /** A block is answered with 429. */
  THROTTLED_BLOCK,
  /** A commit is carried out, and its connection is dropped. */
  LOST_COMMIT_REPLY,
  /** A commit's connection is dropped before it is carried out. */
  LOST_COMMIT,
  /** An upload session's status is refused as unknown. */
  FORGOTTEN_SESSION,
  /** A download ends cleanly between two records. */
  CUT_DOWNLOAD,
  /** A session expires at a block or a download. */
  EXPIRED_SESSION,
  /** A result can be read only with its 10,000-row limit. */
  REFUSED_UNLIMITED_READ
}
