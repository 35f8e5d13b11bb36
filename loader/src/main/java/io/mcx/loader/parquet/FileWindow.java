package io.mcx.loader.parquet;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import javax.annotation.Nullable;

/** One thread's view of a file: a range of it at a time, in a buffer that all columns share. */
public final class FileWindow implements Closeable {
  private static final int READ_AHEAD = 4 << 10;

  private byte[] bytes = {};
  private long start;
  private int held;
  @Nullable private FileChannel channel;

  /** Closes the file before, and returns the size of this one. */
  public long open(Path path) throws IOException {
    close();
    held = 0;
    channel = FileChannel.open(path);
    return channel.size();
  }

  /** Makes a range of the file available in {@link #bytes}, and returns where it starts there. */
  int load(long position, int length) throws IOException {
    if (position < start || position + length > start + held) {
      if (bytes.length < length + READ_AHEAD) {
        bytes = new byte[length + length / 8 + READ_AHEAD];
      }
      ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length + READ_AHEAD);
      while (buffer.position() < length) {
        Unreadable.check(
            requireNonNull(channel).read(buffer, position + buffer.position()) >= 0,
            "it ends early");
      }
      start = position;
      held = buffer.position();
    }
    return (int) (position - start);
  }

  byte[] bytes() {
    return bytes;
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }
}
