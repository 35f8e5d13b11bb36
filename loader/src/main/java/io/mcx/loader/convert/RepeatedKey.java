package io.mcx.loader.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.mcx.client.record.RecordEncoder;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.Partition;
import io.mcx.loader.parquet.Leaf;
import io.mcx.loader.parquet.Node;
import java.util.Arrays;

/** A file's column that repeats a partition key. It is not stored, so its values must agree. */
final class RepeatedKey {
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

  private final String key;
  private final Field field;
  private final boolean isNumber;
  private final Place place;
  private final RecordEncoder expected = new RecordEncoder();
  private final RecordEncoder actual = new RecordEncoder();
  private String value = "";

  RepeatedKey(String key, Node node, Fields fields, Place place) {
    this.key = key;
    this.field = fields.bind(node, DataType.STRING, place);
    this.isNumber = node.leaves().get(0).meaning() == Leaf.Meaning.INTEGER;
    this.place = place;
  }

  void expect(Partition partition) {
    value = requireNonNull(partition.value(key));
    // The folder month=06 agrees with the number 6.
    byte[] text = (isNumber ? value.replaceFirst("^0+(?=\\d)", "") : value).getBytes(UTF_8);
    expected.clear();
    expected.putBytes(text, 0, text.length);
  }

  void check() {
    boolean agrees;
    if (field.isNull()) {
      field.skip();
      agrees = value.equals(HIVE_NULL);
    } else {
      actual.clear();
      field.write(actual);
      agrees =
          Arrays.equals(actual.buffer(), 0, actual.size(), expected.buffer(), 0, expected.size());
    }
    if (!agrees) {
      place.refuse(
          "the value differs from the partition's, "
              + key
              + "="
              + value
              + ". To keep both, give the column another name with --rename.");
    }
  }
}
