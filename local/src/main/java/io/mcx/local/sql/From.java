package io.mcx.local.sql;

import static java.util.stream.Collectors.toList;

import io.mcx.local.engine.Source;
import io.mcx.local.model.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A translated FROM clause. */
final class From {
  static final From NOTHING = new From("", List.of(), List.of());

  final String sql;
  final List<Slot> slots;
  final List<Source> sources;

  From(String sql, List<Slot> slots, List<Source> sources) {
    this.sql = sql;
    this.slots = slots;
    this.sources = sources;
  }

  static From of(Source source, String alias) {
    return new From(
        source.sql,
        IntStream.range(0, source.fields.size())
            .mapToObj(i -> new Slot(alias, source.fields.get(i).name, source, i, false))
            .collect(toList()),
        List.of(source));
  }

  String clause() {
    return sql.isEmpty() ? "" : " FROM " + sql;
  }

  List<Expr> columns() {
    return slots.stream().map(Slot::expr).collect(toList());
  }

  /** An empty table means any. */
  Optional<Slot> find(String table, String name) {
    List<Slot> found =
        slots.stream()
            .filter(
                slot ->
                    slot.name.equals(name)
                        && (table.isEmpty() ? !slot.hidden : slot.table.equals(table)))
            .collect(toList());
    if (found.size() > 1) {
      throw Refusal.invalid(
          "The column " + name + " is ambiguous. Put its table's name before it.");
    }
    return found.stream().findAny();
  }
}
