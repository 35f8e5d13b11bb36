package io.mcx.wordcount;

import java.util.Arrays;

/** Counts of words, with no object for a word. Full at about 60 MB. */
final class WordCounts {
  private static final int MAX_WORDS = 1 << 20;
  private static final int MAX_TEXT_BYTES = 16 << 20;
  private static final int FIRST_CAPACITY = 1 << 10;

  /** Open addressing: a word's hash in the high half, its index plus one in the low half. */
  private long[] slots = new long[2 * FIRST_CAPACITY];

  private long[] counts = new long[FIRST_CAPACITY];
  private int[] offsets = new int[FIRST_CAPACITY + 1];
  private byte[] text = new byte[8 * FIRST_CAPACITY];
  private int size;

  void add(byte[] bytes, int from, int to) {
    long mixed = 0;
    for (int i = from; i < to; i++) {
      mixed = mixed * 257 + bytes[i];
    }
    int hash = (int) (((mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L) >>> 32);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int index = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> 32) == hash && isWord(index, bytes, from, to)) {
        counts[index]++;
        return;
      }
    }
    int end = offsets[size] + to - from;
    if (end > text.length) {
      text = Arrays.copyOf(text, end + end / 2);
    }
    System.arraycopy(bytes, from, text, offsets[size], to - from);
    counts[size++] = 1;
    offsets[size] = end;
    slots[slot] = (long) hash << 32 | size;
    if (size == counts.length && size < MAX_WORDS) {
      grow();
    }
  }

  /** Once this is true, {@link #clear} must come before the next {@link #add}. */
  boolean isFull() {
    return size == MAX_WORDS || offsets[size] >= MAX_TEXT_BYTES;
  }

  int size() {
    return size;
  }

  byte[] word(int index) {
    return Arrays.copyOfRange(text, offsets[index], offsets[index + 1]);
  }

  long count(int index) {
    return counts[index];
  }

  void clear() {
    Arrays.fill(slots, 0);
    size = 0;
  }

  private boolean isWord(int index, byte[] bytes, int from, int to) {
    int at = offsets[index];
    if (offsets[index + 1] - at != to - from) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if (bytes[i] != text[at++]) {
        return false;
      }
    }
    return true;
  }

  private void grow() {
    counts = Arrays.copyOf(counts, 2 * size);
    offsets = Arrays.copyOf(offsets, 2 * size + 1);
    long[] old = slots;
    slots = new long[4 * size];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
