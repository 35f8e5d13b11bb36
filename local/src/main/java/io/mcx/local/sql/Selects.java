package io.mcx.local.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLLimit;
import com.alibaba.druid.sql.ast.SQLName;
import com.alibaba.druid.sql.ast.SQLOrderBy;
import com.alibaba.druid.sql.ast.expr.SQLAllColumnExpr;
import com.alibaba.druid.sql.ast.expr.SQLListExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.statement.SQLSelect;
import com.alibaba.druid.sql.ast.statement.SQLSelectQuery;
import com.alibaba.druid.sql.ast.statement.SQLSelectQueryBlock;
import com.alibaba.druid.sql.ast.statement.SQLUnionOperator;
import com.alibaba.druid.sql.ast.statement.SQLUnionQuery;
import com.alibaba.druid.sql.ast.statement.SQLValuesTableSource;
import com.alibaba.druid.sql.ast.statement.SQLWithSubqueryClause;
import com.aliyun.odps.type.TypeInfo;
import com.google.common.collect.Lists;
import io.mcx.local.engine.Source;
import io.mcx.local.function.Coercion;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/**
 * Runs queries. Each derived table is run first and stored, so that a function with state is called
 * once for each row, whatever H2 would make of the whole.
 */
final class Selects {
  final Query query;
  private final Map<String, Rows> named;

  Selects(Query query, Map<String, Rows> named) {
    this.query = query;
    this.named = named;
  }

  Selects with(@Nullable SQLWithSubqueryClause clause) {
    Selects result = this;
    for (SQLWithSubqueryClause.Entry entry :
        clause == null ? List.<SQLWithSubqueryClause.Entry>of() : clause.getEntries()) {
      Map<String, Rows> more = new HashMap<>(result.named);
      more.put(
          query.text.name(entry.getAlias()),
          rename(result.run(entry.getSubQuery()), entry.getColumns()));
      result = new Selects(query, more);
    }
    return result;
  }

  Rows table(String name) {
    return named.containsKey(name)
        ? named.get(name)
        : query.session.lease.table(Store.unqualified(name)).rows(List.of());
  }

  String tableName(SQLExpr name) {
    if (!(name instanceof SQLName)) {
      throw Refusal.unmodelled("reading from " + name);
    }
    return (name instanceof SQLPropertyExpr
            ? tableName(((SQLPropertyExpr) name).getOwner()) + "."
            : "")
        + query.text.name(((SQLName) name).getSimpleName());
  }

  Rows run(SQLSelect select) {
    Rows rows = with(select.getWithSubQuery()).run(select.getQuery());
    return arrange(rows, select.getOrderBy(), select.getLimit());
  }

  Rows run(SQLSelectQuery body) {
    if (body instanceof SQLValuesTableSource) {
      SQLValuesTableSource values = (SQLValuesTableSource) body;
      return rename(
          values(Lists.transform(values.getValues(), SQLListExpr::getItems), null),
          values.getColumns());
    } else if (body instanceof SQLUnionQuery) {
      return union((SQLUnionQuery) body);
    } else if (!(body instanceof SQLSelectQueryBlock)) {
      throw Refusal.unmodelled("this form of query");
    }
    SQLSelectQueryBlock block = (SQLSelectQueryBlock) body;
    From from = new Joins(this).translate(block.getFrom());
    TableFunctions functions = new TableFunctions(this);
    if (functions.isCalledBy(block)) {
      return arrange(functions.select(block, from), null, block.getLimit());
    }
    Select select = new Select(this, block, from, null);
    return query.store(select.sql(), select.fields());
  }

  Rows rename(Rows rows, List<? extends SQLName> names) {
    if (names.isEmpty()) {
      return rows;
    }
    if (names.size() != rows.columns.size()) {
      throw Refusal.invalid(
          names.size() + " names are given for " + rows.columns.size() + " columns.");
    }
    return new Rows(
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new Field(
                        query.text.name(names.get(i).getSimpleName()), rows.columns.get(i).type))
            .collect(toList()),
        List.of(),
        rows.parts);
  }

  /** Rows of VALUES, in the given types or else in those that their columns have in common. */
  Rows values(List<List<SQLExpr>> written, @Nullable List<TypeInfo> given) {
    Expressions expressions = new Expressions(this, new Scope(From.NOTHING, null));
    List<List<Expr>> rows = written.stream().map(expressions::translate).collect(toList());
    List<TypeInfo> types = commonTypes(Lists.transform(rows, Expr::types), given);
    return query.store(
        "VALUES "
            + rows.stream()
                .map(row -> "(" + Expr.list(query.coerce(row, types)) + ")")
                .collect(joining(", ")),
        unnamed(types));
  }

  static List<Field> unnamed(List<TypeInfo> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Field("_c" + i, types.get(i)))
        .collect(toList());
  }

  private static List<TypeInfo> commonTypes(
      List<List<TypeInfo>> rows, @Nullable List<TypeInfo> given) {
    int width = given == null ? rows.get(0).size() : given.size();
    for (List<TypeInfo> row : rows) {
      if (row.size() != width) {
        throw Refusal.invalid("Expected " + width + " columns, but found " + row.size() + ".");
      }
    }
    return given != null
        ? given
        : IntStream.range(0, width)
            .mapToObj(i -> Coercion.common(Lists.transform(rows, row -> row.get(i))))
            .collect(toList());
  }

  private Rows union(SQLUnionQuery union) {
    boolean all = union.getOperator() == SQLUnionOperator.UNION_ALL;
    if (!all
        && union.getOperator() != SQLUnionOperator.UNION
        && union.getOperator() != SQLUnionOperator.DISTINCT) {
      throw Refusal.unmodelled(union.getOperator().name);
    }
    List<From> sides =
        union.getRelations().stream()
            .map(side -> From.of(query.engine.source(run(side)), ""))
            .collect(toList());
    List<TypeInfo> types =
        commonTypes(sides.stream().map(side -> Expr.types(side.columns())).collect(toList()), null);
    if (!all) {
      types.forEach(Coercion::comparable);
    }
    String sql =
        sides.stream()
            .map(side -> "SELECT " + Expr.list(query.coerce(side.columns(), types)) + side.clause())
            .collect(joining(all ? " UNION ALL " : " UNION "));
    List<Field> fields =
        IntStream.range(0, types.size())
            .mapToObj(i -> new Field(sides.get(0).slots.get(i).name, types.get(i)))
            .collect(toList());
    return arrange(query.store(sql, fields), union.getOrderBy(), union.getLimit());
  }

  private Rows arrange(Rows rows, @Nullable SQLOrderBy order, @Nullable SQLLimit limit) {
    if (order == null && limit == null) {
      return rows;
    }
    SQLSelectQueryBlock block = everything();
    block.setOrderBy(order);
    block.setLimit(limit);
    Select select = new Select(this, block, From.of(query.engine.source(rows), ""), null);
    return query.store(select.sql(), select.fields());
  }

  private static SQLSelectQueryBlock everything() {
    SQLSelectQueryBlock block = new SQLSelectQueryBlock();
    block.addSelectItem(new SQLAllColumnExpr());
    return block;
  }

  /** A subquery inside an expression, which may name its outer query's columns. */
  private Select inner(SQLSelect select, Scope outer) {
    boolean plain =
        select.getQuery() instanceof SQLSelectQueryBlock
            && select.getWithSubQuery() == null
            && select.getOrderBy() == null
            && select.getLimit() == null;
    SQLSelectQueryBlock block = plain ? (SQLSelectQueryBlock) select.getQuery() : everything();
    From from =
        plain
            ? new Joins(this).translate(block.getFrom())
            : From.of(query.engine.source(run(select)), "");
    from.sources.forEach(Source::copy);
    return new Select(this, block, from, outer);
  }

  String nested(SQLSelect select, Scope outer) {
    return "(" + inner(select, outer).sql() + ")";
  }

  /** A subquery of one column, converted to the type that the caller chooses. */
  Expr column(SQLSelect select, Scope outer, UnaryOperator<TypeInfo> wanted) {
    Select inner = inner(select, outer);
    if (inner.items.size() != 1) {
      throw Refusal.unmodelled("a subquery of several columns as a value");
    }
    TypeInfo type = wanted.apply(inner.items.get(0).type);
    inner.items.set(0, query.coerce(inner.items.get(0), type));
    return new Expr("(" + inner.sql() + ")", type);
  }
}
