package io.mcx.client.schema;

import io.mcx.client.McxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** The keys and values of a partition, or of a prefix of one, in order. */
public final class Partition {
  /** What an unpartitioned table has. */
  public static final Partition NONE = new Partition(List.of(), List.of());

  private final List<String> keys;
  private final List<String> values;

  private Partition(List<String> keys, List<String> values) {
    this.keys = List.copyOf(keys);
    this.values = List.copyOf(values);
  }

  /** Reads {@code k=v,k2=v2}, as users type it: with {@code /}, spaces or quotes too. */
  public static Partition parse(String text) {
    Partition partition = NONE;
    for (String pair : text.split("[,/]", -1)) {
      int equals = pair.indexOf('=');
      String key = pair.substring(0, Math.max(0, equals)).strip();
      String value = pair.substring(equals + 1).strip();
      if (value.matches("'.*'|\".*\"")) {
        value = value.substring(1, value.length() - 1);
      }
      if (key.isEmpty() || value.isEmpty() || partition.value(key) != null) {
        throw McxException.usage(
            "'" + text + "' is not a partition. Write key=value[,key=value], with each key once.");
      }
      partition = partition.with(key, value);
    }
    return partition;
  }

  public Partition with(String key, String value) {
    List<String> moreKeys = new ArrayList<>(keys);
    List<String> moreValues = new ArrayList<>(values);
    moreKeys.add(key.toLowerCase(Locale.ROOT));
    moreValues.add(value);
    return new Partition(moreKeys, moreValues);
  }

  public boolean isNone() {
    return keys.isEmpty();
  }

  public List<String> keys() {
    return keys;
  }

  public List<String> values() {
    return values;
  }

  @Nullable
  public String value(String key) {
    int index = keys.indexOf(key.toLowerCase(Locale.ROOT));
    return index < 0 ? null : values.get(index);
  }

  /** With quoted names and values, between the given separators: {@code `k`='v'}. */
  public String sql(String separator) {
    return join(separator, SqlText::name, SqlText::literal);
  }

  /** As the REST endpoint takes it. */
  public String quoted() {
    return join(",", key -> key, value -> "'" + value + "'");
  }

  /** As Tunnel takes it. */
  @Override
  public String toString() {
    return join(",", key -> key, value -> value);
  }

  private String join(String separator, UnaryOperator<String> key, UnaryOperator<String> value) {
    StringJoiner text = new StringJoiner(separator);
    for (int i = 0; i < keys.size(); i++) {
      text.add(key.apply(keys.get(i)) + "=" + value.apply(values.get(i)));
    }
    return text.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Partition
        && keys.equals(((Partition) other).keys)
        && values.equals(((Partition) other).values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }
}
