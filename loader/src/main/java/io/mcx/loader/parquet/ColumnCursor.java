package io.mcx.loader.parquet;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.annotation.Nullable;

/** Steps through the entries of one column, which are decoded a batch at a time. */
public final class ColumnCursor {
  /** The definition level after the last entry. It is below every node's, so it reads as NULL. */
  private static final int EXHAUSTED = -1;

  private final Leaf leaf;
  private final PageReader pages;
  private final int[] definitions;
  private final int[] repetitions;
  private final long[] values;
  private byte[] bytes = {};
  /** That of the current entry, which every value asks for. */
  private int definition;

  private int entry;
  private int entries;
  private int value;

  private int leftInPage;
  @Nullable private RunDecoder repetitionRuns;
  @Nullable private RunDecoder definitionRuns;
  @Nullable private Values pageValues;

  public ColumnCursor(Leaf leaf, FileWindow file, int batchSize) {
    this.leaf = leaf;
    this.pages = new PageReader(leaf, file);
    this.definitions = new int[batchSize];
    this.repetitions = new int[batchSize];
    this.values = new long[batchSize];
  }

  /** Moves to the first entry of a row of the group, counted from 0. */
  public void open(ParquetFile file, RowGroup group, long row) {
    pages.open(file, group);
    leftInPage = 0;
    pageValues = null;
    long rowsToSkip = row - fill(row);
    if (row == 0) {
      checkRowStart();
    }
    while (rowsToSkip > 0 || repetition() > 0) {
      rowsToSkip -= repetition() == 0 ? 1 : 0;
      if (definition() == leaf.maxDefinition()) {
        nextValue();
      } else {
        skipNull();
      }
    }
  }

  public int definition() {
    return definition;
  }

  public int repetition() {
    return repetitions[entry];
  }

  /** An integer, the bits of a float or double, or a range of {@link #bytes}. */
  public long value() {
    return values[value];
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Moves past an entry that has a value. */
  public void nextValue() {
    value++;
    step();
  }

  /** Moves past an entry that stands for a NULL or an empty list. */
  public void skipNull() {
    check(definition != EXHAUSTED && definition != leaf.maxDefinition());
    step();
  }

  private void step() {
    if (++entry == entries) {
      fill(0);
    } else {
      definition = definitions[entry];
    }
  }

  public void checkRowStart() {
    check(repetition() == 0);
  }

  /** A column with entries left over would have lost them silently. */
  public void checkExhausted() {
    check(definition() == EXHAUSTED);
  }

  private void check(boolean holds) {
    if (!holds) {
      throw Unreadable.damaged(
          "the values of column " + leaf.path() + " do not add up to its rows");
    }
  }

  /**
   * Decodes the next batch. First skips whole pages of up to so many rows, and returns how many.
   */
  private long fill(long skippableRows) {
    try {
      long skipped = leftInPage == 0 ? nextPage(skippableRows) : 0;
      decodeBatch();
      definition = definitions[0];
      return skipped;
    } catch (Unreadable e) {
      throw new Unreadable("column " + leaf.path() + ": " + e.getMessage());
    } catch (EOFException | RuntimeException e) {
      // An id or a length in the page pointed outside it.
      throw Unreadable.damaged("a page of column " + leaf.path() + " cannot be decoded", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long nextPage(long skippableRows) throws IOException {
    long skipped = 0;
    while (pages.next()) {
      int rows = skipped < skippableRows ? rowsStartingInPage() : Integer.MAX_VALUE;
      if (skipped == skippableRows || rows > skippableRows - skipped) {
        pages.load();
        repetitionRuns = pages.repetitionLevels();
        definitionRuns = pages.definitionLevels();
        pageValues = pages.values(pageValues);
        leftInPage = pages.count();
        break;
      }
      skipped += rows;
    }
    return skipped;
  }

  private int rowsStartingInPage() throws IOException {
    if (leaf.maxRepetition() == 0) {
      return pages.count();
    }
    pages.load();
    return pages.repetitionLevels().countZeros(pages.count(), repetitions);
  }

  private void decodeBatch() {
    entry = 0;
    value = 0;
    if (leftInPage == 0) {
      entries = 1;
      definitions[0] = EXHAUSTED;
      repetitions[0] = 0;
      return;
    }
    Values source = requireNonNull(pageValues);
    entries = Math.min(Math.min(leftInPage, values.length), source.batchLimit());
    leftInPage -= entries;
    if (leaf.maxRepetition() > 0) {
      requireNonNull(repetitionRuns).read(repetitions, entries);
    }
    definitions[0] = 0;
    int present = entries;
    if (leaf.maxDefinition() > 0) {
      requireNonNull(definitionRuns).read(definitions, entries);
      present = countPresent();
    }
    source.read(values, present);
    bytes = source.bytes();
  }

  private int countPresent() {
    int max = leaf.maxDefinition();
    int absent = 0;
    int tooHigh = 0;
    for (int i = 0; i < entries; i++) {
      absent += (definitions[i] - max) >>> 31;
      tooHigh |= max - definitions[i];
    }
    Unreadable.check(tooHigh >= 0, "a definition level is impossible");
    return entries - absent;
  }
}
