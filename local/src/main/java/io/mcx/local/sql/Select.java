package io.mcx.local.sql;

import static java.util.stream.Collectors.toList;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLLimit;
import com.alibaba.druid.sql.ast.SQLOrderBy;
import com.alibaba.druid.sql.ast.SQLOrderingSpecification;
import com.alibaba.druid.sql.ast.expr.SQLAllColumnExpr;
import com.alibaba.druid.sql.ast.expr.SQLIntegerExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.statement.SQLSelectGroupByClause;
import com.alibaba.druid.sql.ast.statement.SQLSelectItem;
import com.alibaba.druid.sql.ast.statement.SQLSelectOrderByItem;
import com.alibaba.druid.sql.ast.statement.SQLSelectQueryBlock;
import com.alibaba.druid.sql.dialect.odps.ast.OdpsUDTFSQLSelectItem;
import io.mcx.local.function.Coercion;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** One translated SELECT block. */
final class Select {
  private final Query query;
  private final Expressions expressions;
  private final Scope scope;
  private final List<String> names = new ArrayList<>();
  private final List<String> identities = new ArrayList<>();
  private final boolean distinct;
  private final String clauses;
  final List<Expr> items = new ArrayList<>();

  Select(Selects selects, SQLSelectQueryBlock block, From from, @Nullable Scope outer) {
    query = selects.query;
    scope = new Scope(from, outer);
    expressions = new Expressions(selects, scope);
    distinct = block.isDistinct();
    if (block.getInto() != null || block.getWindows() != null) {
      throw Refusal.unmodelled("INTO and WINDOW clauses");
    }
    String where =
        block.getWhere() == null ? "" : " WHERE " + expressions.condition(block.getWhere());
    SQLSelectGroupByClause groups = block.getGroupBy();
    if (groups != null) {
      groups.getItems().forEach(this::groupBy);
    }
    scope.afterGrouping = true;
    block.getSelectList().forEach(this::addItem);
    for (int i = 0; i < items.size(); i++) {
      scope.aliases.put(names.get(i), items.get(i));
    }
    if (distinct) {
      items.forEach(item -> Coercion.comparable(item.type));
    }
    clauses =
        from.clause()
            + where
            + (scope.groupKeys.isEmpty()
                ? ""
                : " GROUP BY " + Expr.list(List.copyOf(scope.groupKeys.values())))
            + (groups == null || groups.getHaving() == null
                ? ""
                : " HAVING " + expressions.condition(groups.getHaving()))
            + orderBy(block.getOrderBy(), this::sortKey)
            + limit(block.getLimit());
    scope.checkGrouping();
  }

  private void groupBy(SQLExpr key) {
    refusePosition(key, "GROUP BY");
    Expr translated = expressions.translate(key);
    Coercion.comparable(translated.type);
    scope.groupKeys.put(expressions.identity(key), translated);
  }

  /** Whether a number is a position or a constant depends on the project's flags. */
  private static void refusePosition(SQLExpr key, String clause) {
    if (key instanceof SQLIntegerExpr) {
      throw Refusal.unmodelled("a number in " + clause + ". Name the column");
    }
  }

  private void addItem(SQLSelectItem item) {
    SQLExpr expr = item.getExpr();
    boolean qualifiedStar =
        expr instanceof SQLPropertyExpr && ((SQLPropertyExpr) expr).getName().equals("*");
    if (item instanceof OdpsUDTFSQLSelectItem) {
      throw Refusal.invalid(
          "A table function must be alone in SELECT, without GROUP BY or ORDER BY. Use LATERAL VIEW.");
    } else if (expr instanceof SQLAllColumnExpr || qualifiedStar) {
      addAll(
          qualifiedStar ? expressions.name(((SQLPropertyExpr) expr).getOwner()).orElse("?") : "");
    } else {
      Expr translated = expressions.translate(expr);
      String name =
          item.getAlias() != null
              ? query.text.name(item.getAlias())
              : expr instanceof SQLPropertyExpr
                  ? query.text.name(((SQLPropertyExpr) expr).getName())
                  : expressions.name(expr).orElse("_c" + items.size());
      add(name, expressions.identity(expr), translated);
    }
  }

  private void addAll(String table) {
    int before = items.size();
    for (Slot slot : scope.from.slots) {
      if (table.isEmpty() ? !slot.hidden : slot.table.equals(table)) {
        add(
            slot.name,
            slot.expr().sql,
            scope.groupKey(slot.expr().sql).orElseGet(() -> scope.use(slot)));
      }
    }
    if (items.size() == before) {
      throw Refusal.invalid("The table of " + table + ".* cannot be resolved.");
    }
  }

  private void add(String name, String identity, Expr item) {
    names.add(name);
    identities.add(identity);
    items.add(item);
  }

  private Expr sortKey(SQLExpr key) {
    refusePosition(key, "ORDER BY");
    int position =
        expressions
            .name(key)
            .filter(names::contains)
            .map(names::indexOf)
            .orElseGet(() -> identities.indexOf(expressions.identity(key)));
    if (position < 0 && distinct) {
      throw Refusal.invalid("With DISTINCT, ORDER BY takes only the selected columns.");
    }
    return position < 0
        ? expressions.translate(key)
        : new Expr(Integer.toString(position + 1), items.get(position).type);
  }

  /** NULL is the least value in both engines. */
  static String orderBy(@Nullable SQLOrderBy order, Function<SQLExpr, Expr> translator) {
    StringJoiner sql = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (SQLSelectOrderByItem item :
        order == null ? List.<SQLSelectOrderByItem>of() : order.getItems()) {
      Expr key = translator.apply(item.getExpr());
      Coercion.comparable(key.type);
      sql.add(
          key.sql
              + (item.getType() == SQLOrderingSpecification.DESC ? " DESC" : "")
              + (item.getNullsOrderType() == null
                  ? ""
                  : " " + item.getNullsOrderType().toFormalString()));
    }
    return sql.toString();
  }

  static String limit(@Nullable SQLLimit limit) {
    return limit == null
        ? ""
        : (limit.getOffset() == null ? "" : " OFFSET " + count(limit.getOffset()) + " ROWS")
            + (limit.getRowCount() == null
                ? ""
                : " FETCH NEXT " + count(limit.getRowCount()) + " ROWS ONLY");
  }

  private static Number count(SQLExpr count) {
    if (!(count instanceof SQLIntegerExpr)) {
      throw Refusal.invalid("LIMIT takes a whole number.");
    }
    return ((SQLIntegerExpr) count).getNumber();
  }

  List<Field> fields() {
    return IntStream.range(0, items.size())
        .mapToObj(i -> new Field(names.get(i), items.get(i).type))
        .collect(toList());
  }

  String sql() {
    return "SELECT " + (distinct ? "DISTINCT " : "") + Expr.list(items) + clauses;
  }
}
