package io.mcx.client.tunnel;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import javax.annotation.Nullable;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.xerial.snappy.SnappyFramedInputStream;
import org.xerial.snappy.SnappyFramedOutputStream;

/** How a record stream is compressed on the wire. */
public enum Compression {
  DEFLATE("deflate"),
  LZ4("x-lz4-frame"),
  SNAPPY("x-snappy-framed"),
  NONE("identity");

  private static final int BUFFER_BYTES = 64 << 10;

  private final String encoding;

  Compression(String encoding) {
    this.encoding = encoding;
  }

  static Compression ofEncoding(@Nullable String header) throws IOException {
    for (Compression compression : values()) {
      if (compression.encoding.equals(header == null ? NONE.encoding : header)) {
        return compression;
      }
    }
    throw new IOException("the reply has the unknown encoding " + header);
  }

  void announce(String header, Map<String, String> headers) {
    if (this != NONE) {
      headers.put(header, encoding);
    }
  }

  OutputStream compress(OutputStream out) throws IOException {
    switch (this) {
      case DEFLATE:
        return new DeflaterOutputStream(out, new Deflater(Deflater.BEST_SPEED), BUFFER_BYTES) {
          @Override
          public void close() throws IOException {
            super.close();
            def.end();
          }
        };
      case LZ4:
        return new LZ4FrameOutputStream(out, LZ4FrameOutputStream.BLOCKSIZE.SIZE_256KB);
      case SNAPPY:
        return new SnappyFramedOutputStream(out);
      default:
        return out;
    }
  }

  InputStream decompress(InputStream in) throws IOException {
    switch (this) {
      case DEFLATE:
        return new InflaterInputStream(in, new Inflater(), BUFFER_BYTES) {
          @Override
          public void close() throws IOException {
            inf.end();
            super.close();
          }
        };
      case LZ4:
        return new LZ4FrameInputStream(in);
      case SNAPPY:
        return new SnappyFramedInputStream(in);
      default:
        return in;
    }
  }
}
