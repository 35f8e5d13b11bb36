package io.mcx.local.sql;

import static java.util.Objects.requireNonNull;

import io.mcx.local.model.Refusal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** The names that an expression can see, and the state of its query's grouping. */
final class Scope {
  final From from;
  @Nullable final Scope outer;
  /** The keys of GROUP BY, by {@link Expressions#identity}. */
  final Map<String, Expr> groupKeys = new LinkedHashMap<>();
  /** The select list, for HAVING and ORDER BY. */
  final Map<String, Expr> aliases = new HashMap<>();
  /** Whether the clause in hand is computed for groups, if the query has any. */
  boolean afterGrouping;

  boolean hasAggregate;
  @Nullable String ungrouped;

  Scope(From from, @Nullable Scope outer) {
    this.from = from;
    this.outer = outer;
  }

  Optional<Slot> find(String table, String name) {
    return from.find(table, name)
        .or(() -> outer == null ? Optional.empty() : outer.find(table, name));
  }

  /** Reads a column, and notes if its query would have to group by it. */
  Expr use(Slot slot) {
    if (!from.slots.contains(slot)) {
      return requireNonNull(outer).use(slot);
    }
    if (afterGrouping) {
      ungrouped = slot.name;
    }
    return slot.expr();
  }

  /** H2 wants a key's exact text in the select list. Its least value in the group is the same. */
  Optional<Expr> groupKey(String identity) {
    return Optional.ofNullable(afterGrouping ? groupKeys.get(identity) : null)
        .map(key -> new Expr("MIN(" + key.sql + ")", key.type));
  }

  void checkGrouping() {
    if (ungrouped != null && (hasAggregate || !groupKeys.isEmpty())) {
      throw Refusal.invalid(
          "The column " + ungrouped + " should appear in GROUP BY, or inside an aggregate.");
    }
  }
}
