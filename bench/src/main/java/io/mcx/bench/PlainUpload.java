package io.mcx.bench;

import com.aliyun.odps.Column;
import com.aliyun.odps.Odps;
import com.aliyun.odps.PartitionSpec;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.data.ArrayRecord;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordWriter;
import com.aliyun.odps.data.SimpleStruct;
import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.TunnelException;
import com.aliyun.odps.tunnel.io.CompressOption;
import com.aliyun.odps.type.ArrayTypeInfo;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.MapTypeInfo;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import io.mcx.client.MaxCompute;
import io.mcx.client.SettingsReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.schema.PrimitiveType;

/** The peer for uploads: parquet-hadoop's Group API into the SDK's RecordWriter. */
public final class PlainUpload {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private PlainUpload() {}

  /** Takes a configuration file, a table, a folder and a compression. */
  public static void main(String[] arguments) throws IOException, TunnelException {
    Odps odps = connect(arguments[0]);
    TableTunnel tunnel = new TableTunnel(odps);
    for (Map.Entry<Path, List<Path>> folder : filesByFolder(Path.of(arguments[2])).entrySet()) {
      String name = folder.getKey().getFileName().toString();
      TableTunnel.UploadSession session =
          name.contains("=")
              ? tunnel.createUploadSession(
                  odps.getDefaultProject(), arguments[1], new PartitionSpec(name))
              : tunnel.createUploadSession(odps.getDefaultProject(), arguments[1]);
      try (RecordWriter writer = session.openRecordWriter(0, compression(arguments[3]))) {
        copy(folder.getValue(), session.getSchema(), writer);
      }
      session.commit(new Long[] {0L});
    }
  }

  static Odps connect(String config) {
    return MaxCompute.connect(new SettingsReader(Map.of()).config(Path.of(config)).read()).sdk();
  }

  static CompressOption compression(String name) {
    return new CompressOption(
        CompressOption.CompressAlgorithm.valueOf(
            Map.of("none", "ODPS_RAW", "lz4", "ODPS_LZ4_FRAME", "snappy", "ODPS_SNAPPY")
                .getOrDefault(name, "ODPS_ZLIB")),
        1,
        0);
  }

  static Map<Path, List<Path>> filesByFolder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(file -> file.toString().endsWith(".parquet"))
          .collect(Collectors.groupingBy(Path::getParent));
    }
  }

  static void copy(List<Path> files, TableSchema schema, RecordWriter writer) throws IOException {
    Configuration hadoop = new Configuration();
    List<Column> columns = schema.getColumns();
    Record record = new ArrayRecord(schema);
    for (Path file : files) {
      try (ParquetReader<Group> reader =
          ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
              .withConf(hadoop)
              .build()) {
        for (Group row = reader.read(); row != null; row = reader.read()) {
          for (int i = 0; i < columns.size(); i++) {
            record.set(i, value(row, i, columns.get(i).getTypeInfo()));
          }
          writer.write(record);
        }
      }
    }
  }

  @Nullable
  private static Object value(Group row, int field, TypeInfo type) {
    if (row.getFieldRepetitionCount(field) == 0) {
      return null;
    }
    switch (type.getOdpsType()) {
      case BIGINT:
        return row.getLong(field, 0);
      case DOUBLE:
        return row.getDouble(field, 0);
      case STRING:
        return row.getString(field, 0);
      case DATE:
        return LocalDate.ofEpochDay(row.getInteger(field, 0));
      case DECIMAL:
        return new BigDecimal(
            isLong(row, field)
                ? BigInteger.valueOf(row.getLong(field, 0))
                : new BigInteger(row.getBinary(field, 0).getBytes()),
            ((DecimalTypeInfo) type).getScale());
      case TIMESTAMP:
        if (isLong(row, field)) {
          return Timestamp.from(Instant.EPOCH.plus(row.getLong(field, 0), ChronoUnit.MICROS));
        }
        NanoTime time = NanoTime.fromBinary(row.getInt96(field, 0));
        return Timestamp.from(
            Instant.ofEpochSecond(
                (time.getJulianDay() - JULIAN_DAY_OF_EPOCH) * 86_400, time.getTimeOfDayNanos()));
      default:
        return nested(row.getGroup(field, 0), type);
    }
  }

  private static boolean isLong(Group row, int field) {
    return row.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()
        == PrimitiveType.PrimitiveTypeName.INT64;
  }

  private static Object nested(Group group, TypeInfo type) {
    List<Object> items = new ArrayList<>();
    Map<Object, Object> entries = new HashMap<>();
    if (type instanceof StructTypeInfo) {
      ((StructTypeInfo) type)
          .getFieldTypeInfos()
          .forEach(field -> items.add(value(group, items.size(), field)));
      return new SimpleStruct((StructTypeInfo) type, items);
    }
    for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
      Group item = group.getGroup(0, i);
      if (type instanceof MapTypeInfo) {
        entries.put(
            value(item, 0, ((MapTypeInfo) type).getKeyTypeInfo()),
            value(item, 1, ((MapTypeInfo) type).getValueTypeInfo()));
      } else {
        items.add(value(item, 0, ((ArrayTypeInfo) type).getElementTypeInfo()));
      }
    }
    return type instanceof MapTypeInfo ? entries : items;
  }
}
