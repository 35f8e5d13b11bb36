package io.mcx.client;

/** One value cannot be stored or written. Whoever catches it knows the row and the column. */
public final class UnfitValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnfitValue(String message) {
    super(message, null, false, false);
  }
}
