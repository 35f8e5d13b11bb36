package io.mcx.local.sql;

import static java.util.stream.Collectors.toList;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.statement.SQLExprTableSource;
import com.alibaba.druid.sql.ast.statement.SQLJoinTableSource;
import com.alibaba.druid.sql.ast.statement.SQLLateralViewTableSource;
import com.alibaba.druid.sql.ast.statement.SQLSubqueryTableSource;
import com.alibaba.druid.sql.ast.statement.SQLTableSource;
import com.alibaba.druid.sql.ast.statement.SQLUnionQueryTableSource;
import com.alibaba.druid.sql.ast.statement.SQLValuesTableSource;
import com.google.common.collect.Lists;
import io.mcx.local.engine.Source;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** Translates FROM. The joins that H2 lacks are run at once, in terms of those that it has. */
final class Joins {
  private final Selects selects;
  private final Query query;

  Joins(Selects selects) {
    this.selects = selects;
    this.query = selects.query;
  }

  From translate(@Nullable SQLTableSource source) {
    if (source == null) {
      return From.NOTHING;
    } else if (source instanceof SQLJoinTableSource) {
      return join((SQLJoinTableSource) source);
    }
    String alias = source.getAlias() == null ? "" : query.text.name(source.getAlias());
    Rows rows;
    if (source instanceof SQLLateralViewTableSource) {
      SQLLateralViewTableSource view = (SQLLateralViewTableSource) source;
      return new TableFunctions(selects).lateral(view, translate(view.getTableSource()), alias);
    } else if (source instanceof SQLExprTableSource) {
      SQLExprTableSource table = (SQLExprTableSource) source;
      String name = selects.tableName(table.getExpr());
      if (table.getPartitionSize() > 0 || !table.getColumns().isEmpty()) {
        throw Refusal.unmodelled("this form of FROM");
      }
      rows = selects.table(name);
      alias = alias.isEmpty() ? Store.unqualified(name) : alias;
    } else if (source instanceof SQLSubqueryTableSource) {
      rows =
          selects.rename(
              selects.run(((SQLSubqueryTableSource) source).getSelect()),
              ((SQLSubqueryTableSource) source).getColumns());
    } else if (source instanceof SQLUnionQueryTableSource) {
      rows =
          selects.rename(
              selects.run(((SQLUnionQueryTableSource) source).getUnion()),
              ((SQLUnionQueryTableSource) source).getColumns());
    } else if (source instanceof SQLValuesTableSource) {
      rows = selects.run((SQLValuesTableSource) source);
    } else {
      throw Refusal.unmodelled("this form of FROM");
    }
    return From.of(query.engine.source(rows), alias);
  }

  private From join(SQLJoinTableSource join) {
    if (join.isNatural()) {
      throw Refusal.unmodelled("NATURAL JOIN");
    }
    From left = translate(join.getLeft());
    From right = translate(join.getRight());
    right.sources.forEach(Source::copy);
    String inner = right.sources.size() > 1 ? "(" + right.sql + ")" : right.sql;
    List<Slot> slots = new ArrayList<>(left.slots);
    slots.addAll(right.slots);
    From both =
        new From(
            "",
            slots,
            Stream.concat(left.sources.stream(), right.sources.stream()).collect(toList()));
    String on = condition(join, left, right, both);
    switch (join.getJoinType()) {
      case COMMA:
      case JOIN:
      case INNER_JOIN:
      case CROSS_JOIN:
        return new From(left.sql + " JOIN " + inner + " ON " + on, slots, both.sources);
      case LEFT_OUTER_JOIN:
        return new From(left.sql + " LEFT JOIN " + inner + " ON " + on, slots, both.sources);
      case RIGHT_OUTER_JOIN:
        left.sources.forEach(Source::copy);
        return new From(left.sql + " RIGHT JOIN " + inner + " ON " + on, slots, both.sources);
      case LEFT_SEMI_JOIN:
        return stored(left.slots, all(left) + left.clause() + " WHERE " + exists(right, on));
      case LEFT_ANTI_JOIN:
        return stored(left.slots, all(left) + left.clause() + " WHERE NOT " + exists(right, on));
      case FULL_OUTER_JOIN:
        left.sources.forEach(Source::copy);
        return stored(
            slots,
            all(both)
                + left.clause()
                + " LEFT JOIN "
                + inner
                + " ON "
                + on
                + " UNION ALL SELECT "
                + "NULL, ".repeat(left.slots.size())
                + Expr.list(right.columns())
                + right.clause()
                + " WHERE NOT "
                + exists(left, on));
      default:
        throw Refusal.unmodelled(join.getJoinType().name);
    }
  }

  private String condition(SQLJoinTableSource join, From left, From right, From both) {
    Expressions expressions = new Expressions(selects, new Scope(both, null));
    StringJoiner on = new StringJoiner(" AND ").setEmptyValue("TRUE");
    if (join.getCondition() != null) {
      on.add(expressions.condition(join.getCondition()));
    }
    List<Slot> keys = new ArrayList<>();
    for (SQLExpr key : join.getUsing()) {
      if (join.getJoinType() == SQLJoinTableSource.JoinType.RIGHT_OUTER_JOIN
          || join.getJoinType() == SQLJoinTableSource.JoinType.FULL_OUTER_JOIN) {
        throw Refusal.unmodelled("USING in a RIGHT or FULL JOIN. Write ON");
      }
      String name = selects.tableName(key);
      Supplier<Refusal> missing =
          () -> Refusal.invalid("The column " + name + " of USING is not on both sides.");
      Slot kept = left.find("", name).orElseThrow(missing);
      Slot other = right.find("", name).orElseThrow(missing);
      other.source.index(other.index);
      on.add(expressions.equal(kept.expr(), other.expr()));
      both.slots.set(
          both.slots.indexOf(other), new Slot(other.table, name, other.source, other.index, true));
      keys.add(kept);
    }
    both.slots.removeAll(keys);
    both.slots.addAll(0, keys);
    return on.toString();
  }

  private static String all(From from) {
    return "SELECT " + Expr.list(from.columns());
  }

  private static String exists(From from, String on) {
    return "EXISTS (SELECT 1" + from.clause() + " WHERE " + on + ")";
  }

  private From stored(List<Slot> slots, String sql) {
    return relabel(
        query.engine.source(query.store(sql, Selects.unnamed(Lists.transform(slots, Slot::type)))),
        slots);
  }

  /** A source whose first columns go by the names of these slots. */
  static From relabel(Source source, List<Slot> slots) {
    List<Slot> moved = new ArrayList<>();
    slots.forEach(
        slot -> moved.add(new Slot(slot.table, slot.name, source, moved.size(), slot.hidden)));
    return new From(source.sql, moved, List.of(source));
  }
}
