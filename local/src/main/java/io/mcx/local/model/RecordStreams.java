package io.mcx.local.model;

import com.aliyun.odps.Column;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.commons.proto.ProtobufRecordStreamReader;
import com.aliyun.odps.commons.proto.ProtobufRecordStreamWriter;
import com.aliyun.odps.data.ArrayRecord;
import com.aliyun.odps.tunnel.io.CompressOption;
import com.aliyun.odps.type.TypeInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** Record streams through the SDK's own reader and writer, so that they check mcx's codec. */
public final class RecordStreams {
  private RecordStreams() {}

  private static TableSchema schema(List<TypeInfo> types) {
    TableSchema schema = new TableSchema();
    for (TypeInfo type : types) {
      schema.addColumn(new Column("c" + schema.getColumns().size(), type));
    }
    return schema;
  }

  /** Reads uncompressed records. */
  public static final class Reader extends ProtobufRecordStreamReader {
    private final Cells cells;

    public Reader(List<TypeInfo> types, InputStream in) throws IOException {
      super(schema(types), in, null);
      cells = new Cells(types.size());
    }

    /** The next row, in an array that is reused; null at the end. */
    @Nullable
    public Object[] next() throws IOException {
      return read(cells) == null ? null : cells.row;
    }

    /** The SDK's version loses the order of the entries. */
    @Override
    public Map<?, ?> readMap(TypeInfo keyType, TypeInfo valueType) throws IOException {
      List<?> keys = readArray(keyType);
      List<?> values = readArray(valueType);
      Map<Object, Object> map = new LinkedHashMap<>();
      for (int i = 0; i < Math.min(keys.size(), values.size()); i++) {
        map.put(keys.get(i), values.get(i));
      }
      if (map.size() != Math.max(keys.size(), values.size())) {
        throw new IOException("a map repeats a key, or its keys and values differ in number");
      }
      return map;
    }
  }

  /** Writes records. Closing it ends the stream with its count and checksum. */
  public static final class Writer extends ProtobufRecordStreamWriter {
    private final Cells cells;

    public Writer(List<TypeInfo> types, OutputStream out, @Nullable CompressOption compression)
        throws IOException {
      super(schema(types), out, compression);
      cells = new Cells(types.size());
    }

    public void add(Object[] row) throws IOException {
      System.arraycopy(row, 0, cells.row, 0, cells.row.length);
      write(cells);
    }
  }

  /** A record that keeps values as they are. ArrayRecord decodes nested strings, with loss. */
  private static final class Cells extends ArrayRecord {
    private final Object[] row;

    Cells(int width) {
      super(new Column[0]);
      row = new Object[width];
    }

    @Override
    public int getColumnCount() {
      return row.length;
    }

    @Override
    public void set(int index, Object value) {
      row[index] = value;
    }

    @Override
    public Object get(int index) {
      return row[index];
    }
  }
}
