package io.mcx.local.engine;

import io.mcx.local.model.Field;
import io.mcx.local.store.Rows;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Rows that a translated query reads. H2 sees only the columns that were asked for by name. */
public final class Source {
  public final Rows rows;
  public final List<Field> fields;
  /** Its quoted name in H2. */
  public final String sql;

  final String name;
  final SortedSet<Integer> used = new TreeSet<>();
  final SortedSet<Integer> indexed = new TreeSet<>();
  boolean copied;

  Source(Rows rows, int number) {
    this.rows = rows;
    this.fields = rows.fields();
    // No literal holds this character, so a search of a statement for the name is exact.
    this.name = "№" + number;
    this.sql = '"' + name + '"';
  }

  public String column(int index) {
    used.add(index);
    return sql + ".C" + index;
  }

  /** It may be read many times, so it is copied into H2 and not streamed. */
  public void copy() {
    copied = true;
  }

  /** Rows are looked up by this column. */
  public void index(int column) {
    indexed.add(column);
  }
}
