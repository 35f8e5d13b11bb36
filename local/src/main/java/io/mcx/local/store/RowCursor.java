package io.mcx.local.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.type.TypeInfo;
import com.google.common.io.ByteStreams;
import io.mcx.local.model.Field;
import io.mcx.local.model.RecordStreams;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import javax.annotation.Nullable;

/** Reads a snapshot in order, one block at a time. */
public final class RowCursor implements Closeable {
  private static final int BUFFER_BYTES = 64 << 10;

  private final Path folder;
  private final Rows rows;
  private final boolean decodes;
  private final Object[] row;
  private final Iterator<Part> parts;
  private Iterator<Block> blocks = Collections.emptyIterator();
  @Nullable private RecordStreams.Reader reader;
  private long skip;
  private long left;

  /** Starts at a row. Unless it {@code decodes}, rows have only their partition keys. */
  public RowCursor(Path folder, Rows rows, long start, boolean decodes) {
    this.folder = folder;
    this.rows = rows;
    this.decodes = decodes;
    this.row = new Object[rows.fields().size()];
    this.parts = rows.parts.iterator();
    this.skip = start;
  }

  /** The columns, then the partition keys, in an array that is reused; null at the end. */
  @Nullable
  public Object[] next() {
    try {
      while (left == 0) {
        close();
        if (blocks.hasNext()) {
          open(blocks.next());
        } else if (parts.hasNext()) {
          enter(parts.next());
        } else {
          return null;
        }
      }
      left--;
      if (reader != null) {
        System.arraycopy(read(reader), 0, row, 0, rows.columns.size());
      }
      return row;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void enter(Part part) {
    blocks = part.blocks.iterator();
    for (int i = 0; i < rows.keys.size(); i++) {
      TypeInfo type = rows.keys.get(i).type;
      String value = part.values.get(i);
      row[rows.columns.size() + i] =
          Types.isInteger(type)
              ? Values.ofLong(Long.parseLong(value), type)
              : Values.ofBytes(value.getBytes(UTF_8), type);
    }
  }

  private void open(Block block) throws IOException {
    long first = Math.min(skip, block.rows);
    skip -= first;
    left = block.rows - first;
    if (left == 0 || !decodes) {
      return;
    }
    Map.Entry<Long, Long> mark =
        Objects.requireNonNullElse(block.marks.floorEntry(first), Map.entry(0L, 0L));
    InputStream in =
        new BufferedInputStream(Files.newInputStream(folder.resolve(block.file)), BUFFER_BYTES);
    reader = new RecordStreams.Reader(Field.types(rows.columns), in);
    ByteStreams.skipFully(in, mark.getValue());
    for (long at = mark.getKey(); at < first; at++) {
      read(reader);
    }
  }

  private static Object[] read(RecordStreams.Reader from) throws IOException {
    Object[] values = from.next();
    if (values == null) {
      throw new EOFException("a block of the local project is shorter than its manifest says");
    }
    return values;
  }

  @Override
  public void close() {
    try {
      if (reader != null) {
        reader.close();
      }
      reader = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
