package io.mcx.loader.parquet;

/** Values that are stored as ids into a dictionary. */
final class DictionaryValues implements Values {
  private static final long[] BOOLEANS = {0, 1};

  private final RunDecoder runs;
  private final long[] entries;
  private final byte[] bytes;
  private int[] ids = {};

  DictionaryValues(RunDecoder runs, long[] entries, byte[] bytes) {
    this.runs = runs;
    this.entries = entries;
    this.bytes = bytes;
  }

  /** Run-length encoded booleans are their own ids. */
  static DictionaryValues ofBooleans(RunDecoder runs) {
    return new DictionaryValues(runs, BOOLEANS, new byte[0]);
  }

  @Override
  public void read(long[] out, int count) {
    if (ids.length < count) {
      ids = new int[out.length];
    }
    runs.read(ids, count);
    for (int i = 0; i < count; i++) {
      out[i] = entries[ids[i]];
    }
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }
}
