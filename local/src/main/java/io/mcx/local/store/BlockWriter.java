package io.mcx.local.store;

import com.google.common.io.ByteStreams;
import io.mcx.local.model.Field;
import io.mcx.local.model.RecordStreams;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Values;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.io.input.TeeInputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** Makes a block, from rows or from a received stream, and checks every value. */
public final class BlockWriter implements Closeable {
  private static final byte[] TRAILER_TAG = {(byte) 0xF0, (byte) 0xFF, (byte) 0xFF, 0x7F};
  private static final int BUFFER_BYTES = 32 << 10;

  private final Path file;
  private final List<Field> columns;
  private final OutputStream out;
  private final NavigableMap<Long, Long> marks = new TreeMap<>();
  private final RecordStreams.Writer records;
  private long rows;
  private long lastMark;

  public BlockWriter(Lease lease, List<Field> columns) {
    this.file = lease.newFile();
    this.columns = columns;
    try {
      out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES);
      records = new RecordStreams.Writer(Field.types(columns), out, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void add(Object[] row) {
    try {
      count(row);
      records.add(row);
      if (records.getTotalBytes() - lastMark >= Block.MARK_BYTES) {
        records.flush();
        mark(records.getTotalBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Block finish() {
    try {
      records.close();
      return block();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stores a whole stream as it is, in place of {@link #add} and {@link #finish}. */
  public Block receive(InputStream stream) throws IOException {
    long end = 0;
    try {
      RecordStreams.Reader reader =
          new RecordStreams.Reader(
              Field.types(columns), new TeeInputStream(stream, new UncheckedOutput()));
      for (Object[] row = reader.next(); row != null; row = reader.next()) {
        count(row);
        end = reader.getTotalBytes();
        if (end - lastMark >= Block.MARK_BYTES) {
          mark(end);
        }
      }
    } catch (IOException
        | IllegalArgumentException
        | DateTimeException
        | IndexOutOfBoundsException
        | Refusal e) {
      throw malformed("record " + (rows + 1) + ": " + e.getMessage());
    }
    out.close();
    // The SDK's reader verifies a trailer that is there, but does not miss one that is not.
    try (InputStream stored = Files.newInputStream(file)) {
      ByteStreams.skipFully(stored, end);
      if (!Arrays.equals(stored.readNBytes(TRAILER_TAG.length), TRAILER_TAG)) {
        throw malformed("it ends without its row count.");
      }
    }
    return block();
  }

  private static Refusal malformed(String fact) {
    return new Refusal(400, "MalformedDataStream", "The block is refused: " + fact);
  }

  private void count(Object[] row) {
    for (int i = 0; i < columns.size(); i++) {
      Values.check(row[i], columns.get(i).type);
    }
    rows++;
  }

  private void mark(long offset) {
    marks.put(rows, offset);
    lastMark = offset;
  }

  private Block block() throws IOException {
    return new Block(file.getFileName().toString(), rows, Files.size(file), marks);
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Keeps a full disk apart from a damaged stream. */
  private final class UncheckedOutput extends ProxyOutputStream {
    UncheckedOutput() {
      super(BlockWriter.this.out);
    }

    @Override
    protected void handleIOException(IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
