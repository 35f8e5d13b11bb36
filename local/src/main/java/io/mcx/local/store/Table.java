package io.mcx.local.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.TypeInfo;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table's manifest. The store changes only copies, so a reader's snapshot stays as it is. */
public final class Table {
  /** How long the service can say that an upload session was committed. */
  public static final Duration COMMIT_MEMORY = Duration.ofDays(30);

  private static final int MAX_COLUMNS = 1_200;
  private static final int MAX_KEYS = 6;
  private static final int MAX_PARTITIONS = 60_000;
  private static final Pattern COLUMN = Pattern.compile("[\\p{L}_][\\p{L}\\w]*");
  private static final Pattern VALUE = Pattern.compile("[ -~&&[^/,='\"]]{1,255}");

  public final String name;
  public final String id;
  public final long created;
  public final List<Field> keys;
  private final List<Field> columns = new ArrayList<>();
  private final NavigableMap<String, Part> parts = new TreeMap<>();
  private final Map<String, Long> commits = new HashMap<>();
  public String comment = "";
  /** Recorded and shown, but nothing expires. */
  public int lifecycle = -1;

  public long modified;

  public Table(String name, List<Field> columns, List<Field> keys) {
    this(name, UUID.randomUUID().toString().replace("-", ""), Instant.now().getEpochSecond(), keys);
    if (!name.matches("[a-z]\\w{0,127}")) {
      throw Refusal.invalid("'" + name + "' is not a table name.");
    }
    if (keys.size() > MAX_KEYS
        || !keys.stream().allMatch(key -> Types.isText(key.type) || Types.isInteger(key.type))) {
      throw Refusal.invalid(
          "A table has up to " + MAX_KEYS + " partition keys, of text or integer types.");
    }
    addColumns(columns);
    if (keys.isEmpty()) {
      addPartition(List.of());
    }
  }

  private Table(String name, String id, long created, List<Field> keys) {
    this.name = name;
    this.id = id;
    this.created = created;
    this.modified = created;
    this.keys = List.copyOf(keys);
  }

  Table copy() {
    Table copy = new Table(name, id, created, keys);
    copy.columns.addAll(columns);
    copy.parts.putAll(parts);
    copy.commits.putAll(commits);
    copy.comment = comment;
    copy.lifecycle = lifecycle;
    copy.modified = Instant.now().getEpochSecond();
    return copy;
  }

  public List<Field> columns() {
    return Collections.unmodifiableList(columns);
  }

  public void addColumns(List<Field> more) {
    columns.addAll(more);
    Set<String> names = new HashSet<>();
    Set<Boolean> decimals = new HashSet<>();
    for (Field field : Iterables.concat(columns, keys)) {
      if (!COLUMN.matcher(field.name).matches()
          || field.name.getBytes(UTF_8).length > 128
          || !names.add(field.name)) {
        throw Refusal.invalid("The column name '" + field.name + "' is illegal or repeated.");
      }
      Types.mapScalars(
          field.type,
          type -> {
            if (Types.is(type, OdpsType.VOID)) {
              throw Refusal.invalid("The column " + field.name + " has no type. CAST its NULL.");
            }
            if (Types.is(type, OdpsType.DECIMAL)) {
              decimals.add(Types.isLegacyDecimal(type));
            }
            return type;
          });
    }
    if (columns.size() > MAX_COLUMNS || decimals.size() > 1) {
      throw Refusal.invalid(
          "A table has up to "
              + MAX_COLUMNS
              + " columns, and never both DECIMAL and DECIMAL(p,s).");
    }
  }

  /** The values of the given keys, which must be the table's first ones, or all of them. */
  public List<String> values(Map<String, String> spec, boolean whole) {
    List<String> values = new ArrayList<>();
    for (Field key : keys) {
      if (!spec.containsKey(key.name)) {
        break;
      }
      values.add(spec.get(key.name));
    }
    if (values.size() != spec.size() || (whole && values.size() != keys.size())) {
      throw new Refusal(
          400,
          "InvalidPartitionSpec",
          "The partition keys of "
              + name
              + " are "
              + keys.stream().map(key -> key.name).collect(toList())
              + ", not "
              + spec.keySet()
              + ".");
    }
    return values;
  }

  /** Reads {@code k=v,k2='v'}, as clients send it. */
  public static Map<String, String> parseSpec(String text) {
    Map<String, String> spec = new LinkedHashMap<>();
    for (String pair :
        Splitter.onPattern("[,/]").omitEmptyStrings().split(text.replaceAll("['\"]", ""))) {
      String[] halves = pair.split("=", 2);
      spec.put(halves[0].strip().toLowerCase(Locale.ROOT), halves.length == 2 ? halves[1] : "");
    }
    return spec;
  }

  /** In this order the values sort key by key, since no value holds a control character. */
  private static String key(List<String> values) {
    return String.join("\t", values);
  }

  public boolean has(List<String> values) {
    return parts.containsKey(key(values));
  }

  public Part part(List<String> values) {
    Part part = parts.get(key(values));
    if (part == null) {
      throw Refusal.missing("NoSuchPartition", "The partition " + values + " of " + name);
    }
    return part;
  }

  /** The partitions whose values start with these. */
  public Rows rows(List<String> prefix) {
    return new Rows(
        columns,
        keys,
        parts.values().stream()
            .filter(part -> part.values.subList(0, prefix.size()).equals(prefix))
            .collect(toList()));
  }

  /** Does nothing if it exists. */
  public void addPartition(List<String> values) {
    for (int i = 0; i < values.size(); i++) {
      TypeInfo type = keys.get(i).type;
      String value = values.get(i);
      Long number = Longs.tryParse(value);
      if (!VALUE.matcher(value).matches() || (Types.isInteger(type) && number == null)) {
        throw Refusal.invalid(
            "'" + value + "' is not a legal value of the partition key " + keys.get(i).name + ".");
      }
      Values.check(
          Types.isInteger(type)
              ? Values.ofLong(requireNonNull(number), type)
              : Values.ofBytes(value.getBytes(UTF_8), type),
          type);
    }
    parts.putIfAbsent(key(values), new Part(values, List.of()));
    if (parts.size() > MAX_PARTITIONS) {
      throw Refusal.invalid("A table has up to " + MAX_PARTITIONS + " partitions.");
    }
  }

  public void dropPartition(List<String> values) {
    parts.remove(key(values));
  }

  public void write(List<String> values, Collection<Block> blocks, boolean overwrite) {
    Part old = part(values);
    List<Block> all = new ArrayList<>(overwrite ? List.of() : old.blocks);
    all.addAll(blocks);
    parts.put(key(values), new Part(values, all, old.created));
  }

  /** Stored with the rows, so that the answer survives a crash. */
  public void rememberCommit(String session) {
    commits.values().removeIf(time -> time < modified - COMMIT_MEMORY.toSeconds());
    commits.put(session, modified);
  }

  public boolean hasCommitted(String session) {
    return commits.containsKey(session);
  }

  Stream<String> files() {
    return parts.values().stream().flatMap(part -> part.blocks.stream()).map(block -> block.file);
  }
}
