package io.mcx.loader.parquet;

import java.io.ByteArrayInputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads parquet-format's structures. Its own Util allocates whatever length a file claims. */
final class Thrift {
  static {
    TProtocolUtil.setMaxSkipDepth(64);
  }

  private Thrift() {}

  /** Returns the number of bytes read, or -1 if they do not hold the structure. */
  static int read(TBase<?, ?> structure, byte[] bytes, int offset, int length) {
    ByteArrayInputStream in = new ByteArrayInputStream(bytes, offset, length);
    try {
      structure.read(new TCompactProtocol(new TIOStreamTransport(in), length, length));
      return length - in.available();
    } catch (TException | RuntimeException e) {
      return -1;
    }
  }
}
