package io.mcx.client.record;

import io.mcx.client.schema.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The constants of the record stream, and little-endian access to byte arrays. */
public final class Wire {
  static final int END_OF_RECORD = 33553408;
  static final int ROW_COUNT = 33554430;
  static final int STREAM_CHECKSUM = 33554431;

  /** A record is held whole in memory, so its size is limited. */
  static final int MAX_RECORD_BYTES = (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 6);

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Wire() {}

  public static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  /** A range of some byte array, as one number. */
  public static long range(int offset, int length) {
    return (long) offset << 32 | length;
  }

  public static int offset(long range) {
    return (int) (range >>> 32) & Integer.MAX_VALUE;
  }

  public static int length(long range) {
    return (int) range;
  }

  /** The protobuf tag of the column at this position. */
  public static int tag(int position, DataType type) {
    int field = (position + 1) << 3;
    switch (type.kind()) {
      case DOUBLE:
        return field | 1;
      case FLOAT:
        return field | 5;
      case BOOLEAN:
      case DATE:
      case DATETIME:
        return field;
      default:
        return type.isInteger() ? field : field | 2;
    }
  }

  static String tooLarge() {
    return "the row is larger than "
        + (MAX_RECORD_BYTES >> 20)
        + " MB, a sixth of the heap or 1 GB. Give JAVA_OPTS a larger -Xmx.";
  }
}
