package io.mcx.client.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.commons.proto.ProtobufRecordStreamWriter;
import com.aliyun.odps.data.ArrayRecord;
import com.aliyun.odps.data.SimpleStruct;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The SDK's writer is the reference: equal bytes mean that its reader accepts ours. */
class RecordCodecTest {
  private static final List<String> TYPES =
      List.of(
          "BOOLEAN",
          "BIGINT",
          "FLOAT",
          "DOUBLE",
          "STRING",
          "TIMESTAMP",
          "ARRAY<BIGINT>",
          "STRUCT<A:ARRAY<STRING>,B:DOUBLE>",
          "MAP<BIGINT,STRING>");
  private static final List<Column> COLUMNS =
      TYPES.stream().map(type -> new Column("c", DataType.parse(type))).collect(toList());

  /** Random rows, as the SDK writes them and as our encoder does. */
  private static final class Sample {
    final RecordEncoder encoder = new RecordEncoder();
    final ByteArrayOutputStream sdk = new ByteArrayOutputStream();
    /** For each row, what the decoder's tape should hold. Text is its hash. */
    final List<List<Long>> tapes = new ArrayList<>();

    private final Random random;
    private List<Long> tape = new ArrayList<>();

    Sample(long seed, int rows) throws IOException {
      random = new Random(seed);
      TableSchema schema = new TableSchema();
      COLUMNS.forEach(
          column ->
              schema.addColumn(
                  new com.aliyun.odps.Column(
                      "c" + schema.getColumns().size(), sdkType(column.type()))));
      try (ProtobufRecordStreamWriter writer = new ProtobufRecordStreamWriter(schema, sdk, null)) {
        for (int row = 0; row < rows; row++) {
          ArrayRecord record = new ArrayRecord(schema);
          for (int i = 0; i < COLUMNS.size(); i++) {
            if (random.nextInt(5) > 0) {
              encoder.column(Wire.tag(i, COLUMNS.get(i).type()));
              record.set(i, value(COLUMNS.get(i).type()));
            }
          }
          encoder.endRecord();
          writer.write(record);
          tapes.add(tape);
          tape = new ArrayList<>();
        }
      }
      encoder.endStream();
    }

    private static TypeInfo sdkType(DataType type) {
      List<TypeInfo> parts =
          type.children().stream().map(child -> sdkType(child.type())).collect(toList());
      switch (type.kind()) {
        case ARRAY:
          return TypeInfoFactory.getArrayTypeInfo(parts.get(0));
        case MAP:
          return TypeInfoFactory.getMapTypeInfo(parts.get(0), parts.get(1));
        case STRUCT:
          return TypeInfoFactory.getStructTypeInfo(Column.names(type.children()), parts);
        default:
          return TypeInfoFactory.getPrimitiveTypeInfo(OdpsType.valueOf(type.kind().name()));
      }
    }

    private Object value(DataType type) {
      long number = (random.nextLong() >> random.nextInt(64)) | 1;
      switch (type.kind()) {
        case BOOLEAN:
          encoder.putBoolean(number < 0);
          tape.add(number >>> 63);
          return number < 0;
        case BIGINT:
          encoder.putLong(number);
          tape.add(number);
          return number;
        case FLOAT:
          encoder.putFloat(number);
          tape.add((long) Float.floatToIntBits(number));
          return (float) number;
        case DOUBLE:
          encoder.putDouble(number);
          tape.add(Double.doubleToLongBits(number));
          return (double) number;
        case TIMESTAMP:
          int nanos = random.nextInt(1_000_000_000);
          encoder.putTimestamp(number >> 28, nanos);
          Collections.addAll(tape, number >> 28, (long) nanos);
          return Timestamp.from(Instant.ofEpochSecond(number >> 28, nanos));
        case STRING:
          String text = "文x".repeat(random.nextInt(random.nextInt(500) == 0 ? 60_000 : 20));
          encoder.putBytes(text.getBytes(UTF_8), 0, 2 * text.length());
          tape.add((long) text.hashCode());
          return text;
        default:
          return nested(type);
      }
    }

    private Object nested(DataType type) {
      int count = random.nextInt(random.nextInt(20) == 0 ? 300 : 4);
      if (type.kind() == DataType.Kind.STRUCT) {
        return new SimpleStruct(
            (StructTypeInfo) sdkType(type),
            type.children().stream().map(field -> item(field.type())).collect(toList()));
      } else if (type.kind() == DataType.Kind.ARRAY) {
        return array(count, () -> item(type.child(0)));
      }
      List<Object> keys = array(Math.min(1, count), () -> item(type.child(0)));
      List<Object> values = array(keys.size(), () -> item(type.child(1)));
      return keys.isEmpty() ? Map.of() : Collections.singletonMap(keys.get(0), values.get(0));
    }

    private List<Object> array(int count, Supplier<Object> item) {
      int mark = encoder.beginArray();
      tape.add((long) count);
      List<Object> items = Stream.generate(item).limit(count).collect(toList());
      encoder.endArray(mark, count);
      return items;
    }

    private Object item(DataType type) {
      boolean isNull = random.nextInt(6) == 0;
      encoder.item(isNull);
      tape.add(isNull ? 1L : 0L);
      return isNull ? null : value(type);
    }
  }

  private static List<List<Long>> decode(byte[] stream, List<List<Long>> tapes) throws IOException {
    RecordDecoder decoder = new RecordDecoder(new ByteArrayInputStream(stream), COLUMNS);
    for (Row row = new Row(COLUMNS.size()); decoder.next(row); ) {
      List<Long> tape = new ArrayList<>();
      for (int i = 0; i < COLUMNS.size(); i++) {
        if (row.start(i) != Row.NULL) {
          walk(COLUMNS.get(i).type(), row, row.start(i), tape);
        }
      }
      tapes.add(tape);
    }
    return tapes;
  }

  private static int walk(DataType type, Row row, int start, List<Long> tape) {
    long entry = row.get(start);
    int at = start + 1;
    switch (type.kind()) {
      case STRING:
        tape.add(
            (long)
                new String(row.bytes(entry), Wire.offset(entry), Wire.length(entry), UTF_8)
                    .hashCode());
        return at;
      case TIMESTAMP:
        Collections.addAll(tape, entry, row.get(at));
        return at + 1;
      case MAP:
        walk(DataType.array(type.child(0)), row, at, tape);
        return walk(DataType.array(type.child(1)), row, (int) entry, tape);
      case ARRAY:
      case STRUCT:
        boolean isArray = type.kind() == DataType.Kind.ARRAY;
        at = isArray && tape.add(entry) ? at : start;
        for (int i = 0; i < (isArray ? entry : type.children().size()); i++) {
          tape.add(row.get(at));
          at = row.get(at) == 1 ? at + 1 : walk(type.child(isArray ? 0 : i), row, at + 1, tape);
        }
        return at;
      default:
        tape.add(type.kind() == DataType.Kind.FLOAT ? (int) entry : entry);
        return at;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 3_000})
  void encodesWhatTheSdkDoesAndDecodesWhatItWrote(int rows) throws IOException {
    Sample sample = new Sample(rows, rows);
    assertThat(
            Arrays.mismatch(
                Arrays.copyOf(sample.encoder.buffer(), sample.encoder.size()),
                sample.sdk.toByteArray()))
        .isEqualTo(-1);
    assertThat(decode(sample.sdk.toByteArray(), new ArrayList<>())).isEqualTo(sample.tapes);
  }

  @Test
  void aStreamThatIsCutAnywhereIsAnError() throws IOException {
    byte[] stream = new Sample(4, 4).sdk.toByteArray();
    for (int length = 0; length < stream.length; length++) {
      byte[] cut = Arrays.copyOf(stream, length);
      assertThatThrownBy(() -> decode(cut, new ArrayList<>())).isInstanceOf(EOFException.class);
    }
  }

  /** The checksum does not cover NULL flags and counts, so only the number of rows is compared. */
  @Test
  void aMutatedStreamIsRefusedOrKeepsItsRows() throws IOException {
    Sample sample = new Sample(5, 6);
    Random random = new Random(5);
    int refused = 0;
    for (int run = 0; run < 3_000; run++) {
      byte[] stream = sample.sdk.toByteArray();
      stream[random.nextInt(stream.length)] ^= (byte) (1 + random.nextInt(255));
      try {
        assertThat(decode(stream, new ArrayList<>())).hasSameSizeAs(sample.tapes);
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(2_950);
  }
}
