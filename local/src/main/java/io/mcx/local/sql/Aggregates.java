package io.mcx.local.sql;

import static java.util.stream.Collectors.toList;

import com.alibaba.druid.sql.ast.SQLOver;
import com.alibaba.druid.sql.ast.expr.SQLAggregateExpr;
import com.alibaba.druid.sql.ast.expr.SQLAllColumnExpr;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.function.Call;
import io.mcx.local.function.Coercion;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/** Translates aggregates, and the window functions whose frames mean the same in H2. */
final class Aggregates {
  private static final Set<String> RANKS = Set.of("row_number", "rank", "dense_rank");

  private static final Set<String> NEIGHBOURS = Set.of("lag", "lead");

  private final Expressions expressions;
  private final Query query;
  private final Scope scope;

  Aggregates(Expressions expressions) {
    this.expressions = expressions;
    this.query = expressions.query;
    this.scope = expressions.scope;
  }

  Expr translate(SQLAggregateExpr call) {
    String name = call.getMethodName().toLowerCase(Locale.ROOT);
    String distinct = call.isDistinct() || name.equals("collect_set") ? "DISTINCT " : "";
    if (!scope.afterGrouping) {
      throw Refusal.invalid(
          name + " belongs in SELECT, HAVING or ORDER BY, outside other aggregates.");
    }
    if (call.getOrderBy() != null || call.getOverRef() != null) {
      throw Refusal.unmodelled("this form of " + name);
    }
    if (call.getOver() != null) {
      return window(name, distinct, call);
    }
    scope.hasAggregate = true;
    scope.afterGrouping = false;
    List<Expr> arguments = arguments(name, call);
    scope.afterGrouping = true;
    return aggregate(name, distinct, arguments, "");
  }

  private List<Expr> arguments(String name, SQLAggregateExpr call) {
    boolean star =
        name.equals("count")
            && call.getArguments().size() == 1
            && call.getArguments().get(0) instanceof SQLAllColumnExpr;
    return star
        ? List.of(new Expr("*", TypeInfoFactory.BIGINT))
        : expressions.translate(call.getArguments());
  }

  private Expr window(String name, String distinct, SQLAggregateExpr call) {
    SQLOver over = call.getOver();
    if (over.getWindowingType() != null
        || (over.getOrderBy() != null && !RANKS.contains(name) && !NEIGHBOURS.contains(name))) {
      throw Refusal.unmodelled("window frames, or ORDER BY in a window of " + name);
    }
    List<Expr> keys = expressions.translate(over.getPartitionBy());
    keys.forEach(key -> Coercion.comparable(key.type));
    String window =
        " OVER ("
            + (keys.isEmpty() ? "" : "PARTITION BY " + Expr.list(keys))
            + Select.orderBy(over.getOrderBy(), expressions::translate)
            + ")";
    if (NEIGHBOURS.contains(name)) {
      return neighbour(name, arguments(name, call), window);
    }
    return RANKS.contains(name)
        ? new Expr(name + "()" + window, TypeInfoFactory.BIGINT)
        : aggregate(name, distinct, arguments(name, call), window);
  }

  /** Takes a value, and perhaps a distance and a default. */
  private Expr neighbour(String name, List<Expr> arguments, String window) {
    if (arguments.isEmpty() || arguments.size() > 3) {
      throw Refusal.invalid(name + " takes one to three arguments.");
    }
    TypeInfo type = arguments.get(0).type;
    return new Expr(
        name
            + "("
            + Expr.list(query.coerce(arguments, List.of(type, TypeInfoFactory.BIGINT, type)))
            + ")"
            + window,
        type);
  }

  private Expr aggregate(String name, String distinct, List<Expr> arguments, String window) {
    if (name.equals("wm_concat")
        && arguments.size() == 2
        && arguments.get(0).value instanceof byte[]) {
      String separator = arguments.get(0).sql.replaceAll("(?s)^CAST\\((.*) AS VARCHAR\\)$", "$1");
      return new Expr(
          "LISTAGG("
              + distinct
              + query.coerce(arguments.get(1), TypeInfoFactory.STRING).sql
              + ", "
              + separator
              + ")"
              + window,
          TypeInfoFactory.STRING);
    } else if (arguments.size() != 1) {
      throw Refusal.unmodelled(name + " with " + arguments.size() + " arguments");
    }
    Expr value = arguments.get(0);
    TypeInfo type = distinct.isEmpty() ? value.type : Coercion.comparable(value.type);
    boolean isDecimal = Types.is(type, OdpsType.DECIMAL);
    BiFunction<String, Expr, String> apply =
        (function, argument) -> function + "(" + distinct + argument.sql + ")" + window;
    switch (name) {
      case "count":
        return new Expr(apply.apply("COUNT", value), TypeInfoFactory.BIGINT);
      case "min":
      case "max":
        return new Expr(apply.apply(name, value), Coercion.comparable(type));
      case "sum":
        TypeInfo total =
            isDecimal
                ? Coercion.decimal(Coercion.integerDigits(type) + 10, Coercion.scale(type), type)
                : Types.isInteger(type) ? TypeInfoFactory.BIGINT : TypeInfoFactory.DOUBLE;
        return Expr.as(apply.apply("SUM", isDecimal ? value : query.coerce(value, total)), total);
      case "avg":
        return isDecimal
            ? Expr.as(
                apply.apply("AVG", value),
                Coercion.decimal(Coercion.integerDigits(type), Coercion.scale(type) + 4, type))
            : Expr.as(
                apply.apply("AVG", query.coerce(value, TypeInfoFactory.DOUBLE)),
                TypeInfoFactory.DOUBLE);
      case "stddev":
      case "stddev_samp":
        return Expr.as(
            apply.apply(
                name.equals("stddev") ? "STDDEV_POP" : name,
                query.coerce(value, TypeInfoFactory.DOUBLE)),
            TypeInfoFactory.DOUBLE);
      case "collect_list":
      case "collect_set":
        TypeInfo list = TypeInfoFactory.getArrayTypeInfo(type);
        return query.call(
            new Call(
                List.of(list),
                list,
                a ->
                    a[0] == null
                        ? List.of()
                        : ((List<?>) a[0]).stream().filter(Objects::nonNull).collect(toList())),
            List.of(new Expr(apply.apply("ARRAY_AGG", value), list)));
      default:
        throw Refusal.unmodelled("the aggregate " + name);
    }
  }
}
