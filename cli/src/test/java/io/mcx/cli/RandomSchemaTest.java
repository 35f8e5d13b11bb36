package io.mcx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordReader;
import com.aliyun.odps.data.Struct;
import com.aliyun.odps.tunnel.TableTunnel;
import io.mcx.client.MaxCompute;
import io.mcx.client.Settings;
import io.mcx.client.SettingsReader;
import io.mcx.client.tunnel.Compression;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Random nested files: what parquet-hadoop reads is what the SDK reads back from the table. */
class RandomSchemaTest extends ProjectFixture {
  private static final List<String> SCALARS =
      List.of(
          "int64 %s",
          "int32 %s",
          "double %s",
          "float %s",
          "boolean %s",
          "binary %s (STRING)",
          "fixed_len_byte_array(12) %s (DECIMAL(28,0))");
  private Random random;
  private long nextKey;

  private String field(String name, int depth) {
    String repetition = random.nextBoolean() ? "optional " : "required ";
    switch (depth == 0 ? 0 : random.nextInt(7)) {
      case 1:
        return repetition
            + "group "
            + name
            + " (LIST) { repeated group list { "
            + field("element", depth - 1)
            + " } }";
      case 2:
        return repetition
            + "group "
            + name
            + " (MAP) { repeated group key_value { required int64 key; "
            + field("value", depth - 1)
            + " } }";
      case 3:
        return repetition
            + "group "
            + name
            + " { "
            + field("a", depth - 1)
            + field("b", depth - 1)
            + " }";
      case 4:
        return repetition + "group " + name + " (LIST) { repeated int32 array; }";
      default:
        return repetition
            + String.format(Locale.ROOT, SCALARS.get(random.nextInt(SCALARS.size())), name)
            + "; ";
    }
  }

  private void fill(Group group) {
    for (Type field : group.getType().getFields()) {
      boolean repeats = field.isRepetition(Type.Repetition.REPEATED);
      int count =
          repeats
              ? random.nextInt(4)
              : field.isRepetition(Type.Repetition.OPTIONAL) && random.nextInt(4) == 0 ? 0 : 1;
      for (int i = 0; i < count; i++) {
        if (field.isPrimitive()) {
          add(group, field.asPrimitiveType());
        } else {
          fill(group.addGroup(field.getName()));
        }
      }
    }
  }

  private void add(Group group, PrimitiveType field) {
    String name = field.getName();
    long number =
        random.nextBoolean() ? random.nextInt(5) : random.nextLong() >> (1 + random.nextInt(63));
    switch (field.getPrimitiveTypeName()) {
      case INT64:
        group.add(name, name.equals("key") ? nextKey++ : number);
        break;
      case INT32:
        group.add(name, (int) number);
        break;
      case DOUBLE:
        group.add(name, number / 7.0);
        break;
      case FLOAT:
        group.add(name, number / 7f);
        break;
      case BOOLEAN:
        group.add(name, number % 2 == 0);
        break;
      case BINARY:
        group.add(name, "文" + number);
        break;
      default:
        group.add(
            name,
            Binary.fromConstantByteArray(
                ByteBuffer.allocate(12)
                    .putInt(random.nextBoolean() ? (int) (number >> 63) : random.nextInt(9) - 4)
                    .putLong(number)
                    .array()));
    }
  }

  private static Object expected(Group group, int field, int index) {
    Type type = group.getType().getType(field);
    if (index >= group.getFieldRepetitionCount(field)) {
      return null;
    } else if (type.isPrimitive()) {
      return type.asPrimitiveType().getTypeLength() == 12
          ? new BigInteger(group.getBinary(field, index).getBytes()).toString()
          : group.getValueToString(field, index);
    }
    Group inner = group.getGroup(field, index);
    if (type.getLogicalTypeAnnotation() == null) {
      return fields(inner);
    }
    boolean isList = type.getLogicalTypeAnnotation().equals(LogicalTypeAnnotation.listType());
    return IntStream.range(0, inner.getFieldRepetitionCount(0))
        .mapToObj(
            i ->
                isList && !inner.getType().getType(0).isPrimitive()
                    ? expected(inner.getGroup(0, i), 0, 0)
                    : expected(inner, 0, i))
        .collect(toList());
  }

  private static List<Object> fields(Group group) {
    return IntStream.range(0, group.getType().getFieldCount())
        .mapToObj(i -> expected(group, i, 0))
        .collect(toList());
  }

  private static Object actual(Object value) {
    if (value instanceof Map) {
      return new TreeMap<>((Map<?, ?>) value)
          .entrySet().stream()
              .map(pair -> Arrays.asList(actual(pair.getKey()), actual(pair.getValue())))
              .collect(toList());
    } else if (value instanceof Struct || value instanceof List) {
      return (value instanceof Struct ? ((Struct) value).getFieldValues() : (List<?>) value)
          .stream().map(RandomSchemaTest::actual).collect(toList());
    }
    return value instanceof byte[]
        ? new String((byte[]) value, UTF_8)
        : value == null ? null : value.toString();
  }

  private List<Object> readWithSdk(String table) throws Exception {
    Locale locale = Locale.getDefault();
    // The SDK cannot read type names in a Turkish locale.
    Locale.setDefault(Locale.ROOT);
    Settings settings = new SettingsReader(Map.of()).config(config).read();
    TableTunnel.DownloadSession session =
        new TableTunnel(MaxCompute.connect(settings).sdk())
            .createDownloadSession(settings.project(), table);
    List<Object> rows = new ArrayList<>();
    try (RecordReader reader = session.openRecordReader(0, session.getRecordCount())) {
      for (Record record = reader.read(); record != null; record = reader.read()) {
        rows.add(actual(Arrays.asList(record.toArray())));
      }
    } finally {
      Locale.setDefault(locale);
    }
    return rows;
  }

  private Path randomFile(int seed, int rows, CompressionCodecName codec) {
    random = new Random(seed);
    return ParquetFiles.write(
        folder.resolve(seed + ".parquet"),
        field("x", 4) + field("y", 3) + field("z", 2) + field("w", 0),
        rows,
        (row, index) -> fill(row),
        writer ->
            writer
                .withCompressionCodec(codec)
                .withWriterVersion(ParquetProperties.WriterVersion.values()[seed % 2])
                .withDictionaryEncoding(seed % 3 == 0)
                .withDictionaryPageSize(2_000)
                .withPageSize(1_000)
                .withRowGroupSize(seed % 5 == 0 ? 20_000L : 1L << 30)
                .withPageWriteChecksumEnabled(codec != CompressionCodecName.UNCOMPRESSED));
  }

  @Test
  void everyValueArrivesInOrder() throws Exception {
    for (int seed = 0; seed < 30; seed++) {
      // The large files are one row group, which the threads must split.
      Path file =
          randomFile(
              seed,
              seed % 14 == 13 ? 120_000 : 700,
              List.of(
                      CompressionCodecName.UNCOMPRESSED,
                      CompressionCodecName.SNAPPY,
                      CompressionCodecName.GZIP,
                      CompressionCodecName.ZSTD)
                  .get(seed / 2 % 4));
      mcx(
              "upload",
              file,
              "--table",
              "t" + seed,
              "--threads",
              3,
              "--compress",
              Compression.values()[seed % 4])
          .ok();
      List<Object> expected = new ArrayList<>();
      try (ParquetReader<Group> reader =
          ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
              .build()) {
        for (Group row = reader.read(); row != null; row = reader.read()) {
          expected.add(fields(row));
        }
      }
      assertThat(readWithSdk("t" + seed).equals(expected)).as("seed " + seed).isTrue();
    }
  }

  @Test
  @Timeout(300)
  void aMutatedFileIsReadOrRefusedByName() throws IOException {
    int refused = 0;
    int runs = Integer.getInteger("mcx.mutations", 600);
    for (int seed = 0; seed < runs; seed += 20) {
      byte[] whole =
          Files.readAllBytes(
              randomFile(
                  seed / 20,
                  40,
                  seed % 80 == 0
                      ? CompressionCodecName.SNAPPY
                      : CompressionCodecName.UNCOMPRESSED));
      for (int i = 0; i < 20; i++) {
        byte[] bytes = whole.clone();
        random
            .ints(1 + random.nextInt(3), 0, bytes.length)
            .forEach(at -> bytes[at] = (byte) (random.nextBoolean() ? random.nextInt() : 0xFF));
        Run run =
            Run.mcx(
                environment,
                "inspect",
                Files.write(folder.resolve("bad.parquet"), bytes),
                "--check");
        if (run.status != 0) {
          run.fails(3, "bad.parquet");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(runs / 4);
  }
}
