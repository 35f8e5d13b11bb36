package io.mcx.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.client.record.Row;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import io.mcx.client.text.TextBuffer;
import io.mcx.client.text.ValueText;
import io.mcx.client.text.ValueWriter;
import io.mcx.masking.MaskRule;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/**
 * Replaces each masked value of a row with text. In a nested value, every key and item is masked.
 */
final class Masker {
  private final List<Column> columns;
  private final int[] masked;
  private final MaskRule[] rules;
  private final ValueText values;
  private final Map<DataType.Kind, ValueWriter> writers = new EnumMap<>(DataType.Kind.class);
  private final TextBuffer text = new TextBuffer(64);

  /** For one thread. The masks are by lower-case name. */
  Masker(List<Column> columns, Map<String, MaskRule> masks, ZoneId zone) {
    this.columns = columns;
    masked = IntStream.range(0, columns.size()).filter(i -> masks.containsKey(name(i))).toArray();
    rules = Arrays.stream(masked).mapToObj(i -> masks.get(name(i))).toArray(MaskRule[]::new);
    values = new ValueText(zone);
  }

  private String name(int column) {
    return columns.get(column).name().toLowerCase(Locale.ROOT);
  }

  /** The columns as {@link #apply} leaves them. */
  List<Column> columns() {
    List<Column> result = new ArrayList<>(columns);
    Arrays.stream(masked)
        .forEach(
            i ->
                result.set(
                    i,
                    new Column(
                        columns.get(i).name(),
                        columns.get(i).type().mapScalars(type -> DataType.STRING))));
    return result;
  }

  void apply(Row row) {
    for (int i = 0; i < masked.length; i++) {
      int at = row.start(masked[i]);
      if (at != Row.NULL) {
        row.begin(masked[i]);
        copy(columns.get(masked[i]).type(), rules[i], row, at, null);
      }
    }
  }

  /** Adds a masked copy of the value to the tape, and returns the place after the original. */
  private int copy(
      DataType type, MaskRule rule, Row row, int start, @Nullable Map<String, Integer> keys) {
    int at = start;
    switch (type.kind()) {
      case ARRAY:
        return array(type.child(0), rule, row, at, null);
      case MAP:
        int head = row.size();
        row.add(0);
        at = array(type.child(0), rule, row, at + 1, new HashMap<>());
        row.set(head, row.size());
        return array(type.child(1), rule, row, at, null);
      case STRUCT:
        for (Column field : type.children()) {
          at = item(field.type(), rule, row, at, null);
        }
        return at;
      default:
        at =
            writers
                .computeIfAbsent(type.kind(), kind -> values.text(type))
                .write(row, at, text.clear());
        String hidden = rule.apply(text.toString());
        // Keys that became equal get a number, or a reader of the JSON would drop entries.
        int count = keys == null ? 1 : keys.merge(hidden, 1, Integer::sum);
        row.addText((count == 1 ? hidden : hidden + "#" + count).getBytes(UTF_8));
        return at;
    }
  }

  private int array(
      DataType element, MaskRule rule, Row row, int start, @Nullable Map<String, Integer> keys) {
    row.add(row.get(start));
    int at = start + 1;
    for (long left = row.get(start); left > 0; left--) {
      at = item(element, rule, row, at, keys);
    }
    return at;
  }

  private int item(
      DataType type, MaskRule rule, Row row, int at, @Nullable Map<String, Integer> keys) {
    row.add(row.get(at));
    return row.get(at) == 0 ? copy(type, rule, row, at + 1, keys) : at + 1;
  }
}
