package io.mcx.local.http;

import com.aliyun.odps.tunnel.io.CompressOption;
import io.mcx.local.model.Refusal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.xerial.snappy.SnappyFramedInputStream;

/** The compressions of a record stream, by their names in HTTP headers. */
final class Encodings {
  static final Map<String, CompressOption.CompressAlgorithm> ALGORITHMS =
      Map.of(
          "deflate",
          CompressOption.CompressAlgorithm.ODPS_ZLIB,
          "x-snappy-framed",
          CompressOption.CompressAlgorithm.ODPS_SNAPPY,
          "x-lz4-frame",
          CompressOption.CompressAlgorithm.ODPS_LZ4_FRAME);

  private Encodings() {}

  static InputStream decode(String name, InputStream in) throws IOException {
    if (name.isEmpty()) {
      return in;
    }
    switch (ALGORITHMS.getOrDefault(name, CompressOption.CompressAlgorithm.ODPS_RAW)) {
      case ODPS_ZLIB:
        return new InflaterInputStream(new BufferedInputStream(in));
      case ODPS_SNAPPY:
        return new SnappyFramedInputStream(in);
      case ODPS_LZ4_FRAME:
        return new LZ4FrameInputStream(in);
      default:
        throw Refusal.unmodelled("the encoding " + name);
    }
  }
}
