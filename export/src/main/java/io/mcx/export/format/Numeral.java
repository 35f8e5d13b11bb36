package io.mcx.export.format;

/** A number that is already text, so that the one thread that writes a workbook only copies it. */
final class Numeral extends Number {
  private static final long serialVersionUID = 1;
  private final String text;

  Numeral(String text) {
    this.text = text;
  }

  @Override
  public int intValue() {
    return (int) doubleValue();
  }

  @Override
  public long longValue() {
    return (long) doubleValue();
  }

  @Override
  public float floatValue() {
    return (float) doubleValue();
  }

  @Override
  public double doubleValue() {
    return Double.parseDouble(text);
  }

  @Override
  public String toString() {
    return text;
  }
}
