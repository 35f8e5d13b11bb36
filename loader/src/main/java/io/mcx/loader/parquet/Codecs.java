package io.mcx.loader.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses a page with a library that checks its bounds, never past the size it declared. */
final class Codecs {
  private static final int HADOOP_HEADER_BYTES = 8;

  private Codecs() {}

  static void decompress(
      CompressionCodec codec, byte[] in, int from, int length, byte[] out, int to, int size) {
    try {
      long produced = size == 0 ? 0 : expand(codec, in, from, length, out, to, size);
      Unreadable.check(produced == size, "a page is not of the size that it declares");
    } catch (IOException | RuntimeException e) {
      throw e instanceof Unreadable
          ? (Unreadable) e
          : Unreadable.damaged("a " + codec + " page cannot be decompressed", e);
    }
  }

  private static long expand(
      CompressionCodec codec, byte[] in, int from, int length, byte[] out, int to, int size)
      throws IOException {
    switch (codec) {
      case SNAPPY:
        return Snappy.uncompressedLength(in, from, length) == size
            ? Snappy.uncompress(in, from, length, out, to)
            : -1;
      case ZSTD:
        return Zstd.decompressByteArray(out, to, size, in, from, length);
      case GZIP:
        return drain(
            new GZIPInputStream(new ByteArrayInputStream(in, from, length), 16 << 10),
            out,
            to,
            size);
      case BROTLI:
        return drain(
            new BrotliInputStream(new ByteArrayInputStream(in, from, length)), out, to, size);
      case LZ4:
        // One id stands for two framings: Hadoop's, and none.
        return hadoopLz4(in, from, length, out, to, size)
            ? size
            : rawLz4(in, from, length, out, to, size);
      case LZ4_RAW:
        return rawLz4(in, from, length, out, to, size);
      default:
        System.arraycopy(in, from, out, to, Math.min(length, size));
        return length;
    }
  }

  private static int drain(InputStream stream, byte[] out, int to, int size) throws IOException {
    try (stream) {
      int produced = stream.readNBytes(out, to, size);
      // Reading to the end makes gzip verify its checksum.
      return stream.read() < 0 ? produced : -1;
    }
  }

  private static int rawLz4(byte[] in, int from, int length, byte[] out, int to, int size) {
    return LZ4Factory.safeInstance().safeDecompressor().decompress(in, from, length, out, to, size);
  }

  /** Blocks, each an uncompressed size and then compressed chunks with their sizes. */
  private static boolean hadoopLz4(byte[] in, int from, int length, byte[] out, int to, int size) {
    ByteBuffer frames = ByteBuffer.wrap(in, from, length);
    int produced = 0;
    while (frames.remaining() >= HADOOP_HEADER_BYTES) {
      long blockEnd = produced + Integer.toUnsignedLong(frames.getInt());
      while (produced < blockEnd) {
        int chunk = frames.remaining() < Integer.BYTES ? -1 : frames.getInt();
        if (blockEnd > size || chunk <= 0 || chunk > frames.remaining()) {
          return false;
        }
        try {
          produced +=
              rawLz4(in, frames.position(), chunk, out, to + produced, (int) blockEnd - produced);
        } catch (LZ4Exception notFramed) {
          return false;
        }
        frames.position(frames.position() + chunk);
      }
    }
    return produced == size && !frames.hasRemaining();
  }
}
