package io.mcx.local.store;

import io.mcx.local.model.Field;
import java.util.ArrayList;
import java.util.List;

/** A snapshot: the rows of a table, of some partitions, or of a query. */
public final class Rows {
  public final List<Field> columns;
  public final List<Field> keys;
  public final List<Part> parts;

  public Rows(List<Field> columns, List<Field> keys, List<Part> parts) {
    this.columns = List.copyOf(columns);
    this.keys = List.copyOf(keys);
    this.parts = List.copyOf(parts);
  }

  public static Rows of(List<Field> columns, Block block) {
    return new Rows(columns, List.of(), List.of(new Part(List.of(), List.of(block))));
  }

  /** The columns, then the partition keys. */
  public List<Field> fields() {
    List<Field> all = new ArrayList<>(columns);
    all.addAll(keys);
    return all;
  }

  public long count() {
    return parts.stream().mapToLong(Part::rows).sum();
  }

  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }
}
