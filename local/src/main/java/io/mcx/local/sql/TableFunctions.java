package io.mcx.local.sql;

import static java.util.stream.Collectors.toList;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import com.alibaba.druid.sql.ast.statement.SQLLateralViewTableSource;
import com.alibaba.druid.sql.ast.statement.SQLSelectItem;
import com.alibaba.druid.sql.ast.statement.SQLSelectQueryBlock;
import com.alibaba.druid.sql.dialect.odps.ast.OdpsUDTFSQLSelectItem;
import com.google.common.collect.Lists;
import io.mcx.local.function.CollectionFunctions;
import io.mcx.local.function.TableCall;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.BlockWriter;
import io.mcx.local.store.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs UDTFs and explode, which H2 lacks, on the argument rows that H2 computes. */
final class TableFunctions {
  private static final String EXPLODE = "explode";
  private final Selects selects;
  private final Query query;

  TableFunctions(Selects selects) {
    this.selects = selects;
    this.query = selects.query;
  }

  boolean isCalledBy(SQLSelectQueryBlock block) {
    SQLExpr first = block.getSelectList().get(0).getExpr();
    if (block.getSelectList().size() > 1
        || !(first instanceof SQLMethodInvokeExpr)
        || block.isDistinct()
        || block.getGroupBy() != null
        || block.getOrderBy() != null) {
      return false;
    }
    String name = query.text.name(((SQLMethodInvokeExpr) first).getMethodName());
    return name.equals(EXPLODE) || query.functions.isTableFunction(name);
  }

  Rows select(SQLSelectQueryBlock block, From from) {
    SQLSelectItem item = block.getSelectList().get(0);
    List<String> names =
        item instanceof OdpsUDTFSQLSelectItem
            ? ((OdpsUDTFSQLSelectItem) item).getAliasList()
            : Stream.ofNullable(item.getAlias()).collect(toList());
    Expressions expressions = new Expressions(selects, new Scope(from, null));
    String clauses =
        from.clause()
            + (block.getWhere() == null ? "" : " WHERE " + expressions.condition(block.getWhere()));
    return selects.rename(
        run((SQLMethodInvokeExpr) item.getExpr(), expressions, List.of(), clauses, false),
        Lists.transform(names, SQLIdentifierExpr::new));
  }

  From lateral(SQLLateralViewTableSource view, From left, String alias) {
    Rows rows =
        run(
            view.getMethod(),
            new Expressions(selects, new Scope(left, null)),
            left.columns(),
            left.clause(),
            view.isOuter());
    if (left.slots.size() + view.getColumns().size() != rows.columns.size()) {
      throw Refusal.invalid("LATERAL VIEW needs one name for each column of its function.");
    }
    From from = Joins.relabel(query.engine.source(rows), left.slots);
    view.getColumns()
        .forEach(
            name ->
                from.slots.add(
                    new Slot(
                        alias,
                        query.text.name(name.getSimpleName()),
                        from.sources.get(0),
                        from.slots.size(),
                        false)));
    return from;
  }

  /** Rows of the kept columns, then the function's. */
  private Rows run(
      SQLMethodInvokeExpr written,
      Expressions expressions,
      List<Expr> kept,
      String clauses,
      boolean outer) {
    String name = query.text.name(written.getMethodName());
    List<Expr> arguments = expressions.translate(written.getArguments());
    TableCall call =
        name.equals(EXPLODE)
            ? CollectionFunctions.explode(Expr.types(arguments))
            : query.functions.table(name, Expr.types(arguments));
    List<Expr> input =
        Stream.concat(kept.stream(), query.coerce(arguments, call.parameters).stream())
            .collect(toList());
    List<Field> columns =
        Selects.unnamed(
            Stream.concat(Expr.types(kept).stream(), call.results.stream()).collect(toList()));
    Object[] row = new Object[columns.size()];
    boolean[] forwarded = {false};
    try (BlockWriter block = new BlockWriter(query.session.lease, columns)) {
      Consumer<Object[]> out =
          results -> {
            System.arraycopy(results, 0, row, kept.size(), results.length);
            block.add(row);
            forwarded[0] = true;
          };
      query.engine.query(
          "SELECT " + (input.isEmpty() ? "1" : Expr.list(input)) + clauses,
          Expr.types(input),
          values -> {
            System.arraycopy(values, 0, row, 0, kept.size());
            forwarded[0] = false;
            call.process.accept(Arrays.copyOfRange(values, kept.size(), values.length), out);
            if (outer && !forwarded[0]) {
              out.accept(new Object[call.results.size()]);
            }
          });
      call.finish.accept(out);
      return Rows.of(columns, block.finish());
    }
  }
}
