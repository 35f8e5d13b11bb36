package io.mcx.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Seeded, synthetic Parquet files, written by parquet-hadoop. */
enum Dataset {
  ORDERS(1_000_000),
  SEQUENCES(1_000),
  MAPS_AND_STRUCTS(500_000),
  THOUSAND_COLUMNS(15_000),
  LONG_STRINGS(2_000),
  WIDE_DECIMALS(1_500_000),
  INT96(2_500_000),
  ZSTD(1_000_000),
  DELTA(1_000_000),
  SMALL_FILES(400_000),
  PARTITIONS(600_000);

  private static final String ORDER_FIELDS =
      "required int64 id; optional int64 user_id; optional double score; optional binary city (STRING); optional binary email (STRING);"
          + "optional int64 amount (DECIMAL(18,2)); optional int32 day (DATE); optional int64 paid (TIMESTAMP(MICROS,true));";
  private static final List<String> CITIES = List.of("北京", "上海", "广州", "深圳", "乌鲁木齐");

  private final int rows;

  Dataset(int rows) {
    this.rows = rows;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** Returns the folder that holds the files. */
  Path write(Path parent, double scale) throws IOException {
    Path folder = parent.resolve(this + "-" + scale);
    if (Files.exists(folder)) {
      return folder;
    }
    int files =
        (int)
            Math.ceil(
                Math.min(1, scale) * (this == SMALL_FILES ? 2_000 : this == PARTITIONS ? 300 : 1));
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields() + "}");
    Configuration hadoop = new Configuration();
    Random random = new Random(1);
    for (int file = 0; file < files; file++) {
      Path path =
          folder.resolve(this == PARTITIONS ? "ds=" + file + "/part.parquet" : file + ".parquet");
      try (ParquetWriter<Group> writer =
          ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(path.toUri()))
              .withType(schema)
              .withConf(hadoop)
              .withCompressionCodec(
                  this == ZSTD ? CompressionCodecName.ZSTD : CompressionCodecName.SNAPPY)
              .withDictionaryEncoding(this != DELTA)
              .withWriterVersion(
                  this == DELTA
                      ? ParquetProperties.WriterVersion.PARQUET_2_0
                      : ParquetProperties.WriterVersion.PARQUET_1_0)
              .build()) {
        for (long row = 0; row < rows * scale / files; row++) {
          writer.write(fill(new SimpleGroup(schema), row, random));
        }
      }
    }
    return folder;
  }

  private String fields() {
    switch (this) {
      case SEQUENCES:
        return columns(
            8, "optional group c# (LIST) { repeated group list { optional int64 element; } }");
      case MAPS_AND_STRUCTS:
        return "optional group tags (MAP) { repeated group key_value { required binary key (STRING); optional int64 value; } } optional group place { optional double x; optional binary city (STRING); }";
      case THOUSAND_COLUMNS:
        return columns(1_000, "optional int64 c#;");
      case LONG_STRINGS:
        return "optional binary text (STRING);";
      case WIDE_DECIMALS:
        return columns(3, "optional fixed_len_byte_array(16) c# (DECIMAL(38,18));");
      case INT96:
        return columns(3, "optional int96 c#;");
      default:
        return ORDER_FIELDS;
    }
  }

  private static String columns(int count, String field) {
    return IntStream.range(0, count).mapToObj(i -> field.replace("#", "" + i)).collect(joining());
  }

  private Group fill(Group row, long number, Random random) {
    String city = CITIES.get(random.nextInt(CITIES.size()));
    if (this == MAPS_AND_STRUCTS) {
      Group tags = row.addGroup("tags");
      IntStream.range(0, random.nextInt(12))
          .forEach(
              i ->
                  tags.addGroup(0)
                      .append("key", "tag" + i)
                      .append("value", (long) random.nextInt(1_000)));
      row.addGroup("place").append("x", random.nextDouble()).append("city", city);
    } else if (this == LONG_STRINGS) {
      byte[] bytes = new byte[random.nextInt(150_000)];
      random.nextBytes(bytes);
      row.add(0, Base64.getEncoder().encodeToString(bytes));
    } else if (row.getType().containsField("c0")) {
      IntStream.range(0, row.getType().getFieldCount())
          .forEach(column -> fillAlike(row, column, random));
    } else {
      row.append("id", number)
          .append("user_id", (long) random.nextInt(5_000_000))
          .append("score", random.nextDouble())
          .append("city", city)
          .append("day", 19_000 + (int) (number / 10_000))
          .append("amount", (long) random.nextInt(1_000_000))
          .append("paid", 1_640_000_000_000_000L + number * 7_654_321);
      if (random.nextInt(5) > 0) {
        row.add(
            "email", Long.toString(random.nextLong() >>> random.nextInt(40), 36) + "@example.com");
      }
    }
    return row;
  }

  private void fillAlike(Group row, int column, Random random) {
    if (this == SEQUENCES) {
      Group list = row.addGroup(column);
      random
          .longs(random.nextInt(4_000), 0, 1L << (4 + 4 * column))
          .forEach(value -> list.addGroup(0).add(0, value));
    } else if (this == WIDE_DECIMALS) {
      row.add(
          column,
          Binary.fromConstantByteArray(
              ByteBuffer.allocate(16)
                  .putLong(random.nextInt())
                  .putLong(random.nextLong())
                  .array()));
    } else if (this == INT96) {
      row.add(
          column,
          new NanoTime(
              2_459_000 + random.nextInt(1_000),
              random.nextInt(86_400_000) * 1_000_001L % 86_400_000_000_000L));
    } else {
      row.add(column, (long) random.nextInt(1 + column * column));
    }
  }
}
