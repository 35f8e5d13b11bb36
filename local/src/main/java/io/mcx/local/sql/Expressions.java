package io.mcx.local.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLName;
import com.alibaba.druid.sql.ast.expr.SQLAggregateExpr;
import com.alibaba.druid.sql.ast.expr.SQLArrayExpr;
import com.alibaba.druid.sql.ast.expr.SQLBetweenExpr;
import com.alibaba.druid.sql.ast.expr.SQLBinaryOpExpr;
import com.alibaba.druid.sql.ast.expr.SQLBooleanExpr;
import com.alibaba.druid.sql.ast.expr.SQLCaseExpr;
import com.alibaba.druid.sql.ast.expr.SQLCastExpr;
import com.alibaba.druid.sql.ast.expr.SQLExistsExpr;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLInListExpr;
import com.alibaba.druid.sql.ast.expr.SQLInSubQueryExpr;
import com.alibaba.druid.sql.ast.expr.SQLIntegerExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import com.alibaba.druid.sql.ast.expr.SQLNotExpr;
import com.alibaba.druid.sql.ast.expr.SQLNullExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.expr.SQLQueryExpr;
import com.alibaba.druid.sql.ast.expr.SQLUnaryExpr;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.function.Coercion;
import io.mcx.local.function.CollectionFunctions;
import io.mcx.local.model.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Translates expressions. What it does not know, it refuses. */
final class Expressions {
  final Query query;
  final Scope scope;
  private final Selects selects;

  Expressions(Selects selects, Scope scope) {
    this.query = selects.query;
    this.selects = selects;
    this.scope = scope;
  }

  List<Expr> translate(List<? extends SQLExpr> all) {
    return all.stream().map(this::translate).collect(toList());
  }

  Expr translate(SQLExpr expr) {
    return (scope.groupKeys.isEmpty() ? Optional.<Expr>empty() : scope.groupKey(identity(expr)))
        .orElseGet(() -> structure(expr));
  }

  String condition(SQLExpr expr) {
    return query.coerce(translate(expr), TypeInfoFactory.BOOLEAN).sql;
  }

  /** Equal for two spellings of one column, and for two copies of one expression. */
  String identity(SQLExpr expr) {
    return slot(expr)
        .map(slot -> slot.expr().sql)
        .orElseGet(() -> expr.toString().toLowerCase(Locale.ROOT));
  }

  /** The column that the expression is, if it is one. */
  Optional<Slot> slot(SQLExpr expr) {
    if (expr instanceof SQLPropertyExpr) {
      SQLPropertyExpr property = (SQLPropertyExpr) expr;
      return name(property.getOwner())
          .flatMap(table -> scope.find(table, query.text.name(property.getName())));
    }
    return name(expr).flatMap(name -> scope.find("", name));
  }

  /** The name that the expression is, if it is one. */
  Optional<String> name(SQLExpr expr) {
    return expr instanceof SQLIdentifierExpr
            && query.text.literal(((SQLIdentifierExpr) expr).getName()).isEmpty()
        ? Optional.of(query.text.name(((SQLIdentifierExpr) expr).getName()))
        : Optional.empty();
  }

  private Expr structure(SQLExpr expr) {
    if (expr instanceof SQLIdentifierExpr || expr instanceof SQLPropertyExpr) {
      return reference((SQLName) expr);
    } else if (expr instanceof SQLIntegerExpr) {
      return query.text.number(((SQLIntegerExpr) expr).getNumber().toString());
    } else if (expr instanceof SQLBooleanExpr) {
      return Expr.literal(((SQLBooleanExpr) expr).getBooleanValue(), TypeInfoFactory.BOOLEAN);
    } else if (expr instanceof SQLNullExpr) {
      return Expr.literal(null, TypeInfoFactory.VOID);
    } else if (expr instanceof SQLBinaryOpExpr) {
      return new Operators(this).binary((SQLBinaryOpExpr) expr);
    } else if (expr instanceof SQLUnaryExpr) {
      return new Operators(this).unary((SQLUnaryExpr) expr);
    } else if (expr instanceof SQLNotExpr) {
      return Expr.condition("NOT " + condition(((SQLNotExpr) expr).getExpr()));
    } else if (expr instanceof SQLCastExpr) {
      return query.cast(
          translate(((SQLCastExpr) expr).getExpr()),
          query.text.type(((SQLCastExpr) expr).getDataType()));
    } else if (expr instanceof SQLCaseExpr) {
      return choice((SQLCaseExpr) expr);
    } else if (expr instanceof SQLAggregateExpr) {
      return new Aggregates(this).translate((SQLAggregateExpr) expr);
    } else if (expr instanceof SQLMethodInvokeExpr) {
      return function((SQLMethodInvokeExpr) expr);
    } else if (expr instanceof SQLArrayExpr && ((SQLArrayExpr) expr).getExpr() != null) {
      return query.call(
          CollectionFunctions.SUBSCRIPT,
          translate(prepend(((SQLArrayExpr) expr).getExpr(), ((SQLArrayExpr) expr).getValues())));
    }
    return predicate(expr);
  }

  private static List<SQLExpr> prepend(SQLExpr first, List<SQLExpr> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).collect(toList());
  }

  private Expr reference(SQLName expr) {
    Optional<Expr> literal = query.text.literal(expr.getSimpleName());
    if (literal.isPresent() && expr instanceof SQLIdentifierExpr) {
      return literal.get();
    }
    String name = query.text.name(expr.getSimpleName());
    Optional<Slot> slot = slot(expr);
    if (slot.isPresent()) {
      return scope.use(slot.get());
    } else if (expr instanceof SQLIdentifierExpr && scope.aliases.containsKey(name)) {
      return scope.aliases.get(name);
    } else if (expr instanceof SQLPropertyExpr) {
      SQLExpr owner = ((SQLPropertyExpr) expr).getOwner();
      if (name(owner).isEmpty() || slot(owner).isPresent()) {
        Expr struct = translate(owner);
        return query.call(CollectionFunctions.field(struct.type, name), List.of(struct));
      }
    }
    throw Refusal.invalid("The column " + name + " cannot be resolved.");
  }

  private Expr predicate(SQLExpr expr) {
    if (expr instanceof SQLBetweenExpr) {
      SQLBetweenExpr between = (SQLBetweenExpr) expr;
      List<Expr> all =
          compared(
              translate(
                  List.of(between.getTestExpr(), between.getBeginExpr(), between.getEndExpr())));
      return Expr.condition(
          all.get(0).sql
              + not(between.isNot())
              + " BETWEEN "
              + all.get(1).sql
              + " AND "
              + all.get(2).sql);
    } else if (expr instanceof SQLInListExpr) {
      SQLInListExpr in = (SQLInListExpr) expr;
      List<Expr> all = compared(translate(prepend(in.getExpr(), in.getTargetList())));
      return Expr.condition(
          all.get(0).sql + not(in.isNot()) + " IN (" + Expr.list(all.subList(1, all.size())) + ")");
    } else if (expr instanceof SQLInSubQueryExpr) {
      SQLInSubQueryExpr in = (SQLInSubQueryExpr) expr;
      Expr tested = translate(in.getExpr());
      Expr values =
          selects.column(in.getSubQuery(), scope, type -> Coercion.comparing(tested.type, type));
      return Expr.condition(
          query.cast(tested, values.type).sql + not(in.isNot()) + " IN " + values.sql);
    } else if (expr instanceof SQLExistsExpr) {
      return Expr.condition(
          not(((SQLExistsExpr) expr).isNot())
              + " EXISTS "
              + selects.nested(((SQLExistsExpr) expr).getSubQuery(), scope));
    } else if (expr instanceof SQLQueryExpr) {
      return selects.column(((SQLQueryExpr) expr).getSubQuery(), scope, type -> type);
    }
    throw Refusal.unmodelled("the expression " + expr);
  }

  private static String not(boolean negated) {
    return negated ? " NOT" : "";
  }

  /** The values, in the one type in which they are compared. */
  List<Expr> compared(List<Expr> all) {
    TypeInfo type =
        Coercion.comparable(
            Expr.types(all).stream().reduce(TypeInfoFactory.VOID, Coercion::comparing));
    return query.coerce(all, Collections.nCopies(all.size(), type));
  }

  private List<Expr> alike(List<Expr> all) {
    return query.coerce(all, Collections.nCopies(all.size(), Coercion.common(Expr.types(all))));
  }

  private Expr choice(SQLCaseExpr choice) {
    List<String> conditions = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    for (SQLCaseExpr.Item item : choice.getItems()) {
      conditions.add(
          choice.getValueExpr() == null
              ? condition(item.getConditionExpr())
              : equal(translate(choice.getValueExpr()), translate(item.getConditionExpr())));
      results.add(translate(item.getValueExpr()));
    }
    results.add(translate(Objects.requireNonNullElseGet(choice.getElseExpr(), SQLNullExpr::new)));
    return choice(conditions, results);
  }

  private Expr choice(List<String> conditions, List<Expr> results) {
    List<Expr> all = alike(results);
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < conditions.size(); i++) {
      sql.append(" WHEN ").append(conditions.get(i)).append(" THEN ").append(all.get(i).sql);
    }
    return new Expr(sql + " ELSE " + all.get(conditions.size()).sql + " END", all.get(0).type);
  }

  String equal(Expr one, Expr other) {
    List<Expr> both = compared(List.of(one, other));
    return "(" + both.get(0).sql + " = " + both.get(1).sql + ")";
  }

  private Expr function(SQLMethodInvokeExpr call) {
    String name = query.text.name(call.getMethodName());
    if (call.getOwner() != null
        || call.getFrom() != null
        || call.getFor() != null
        || call.getUsing() != null
        || call.getTrimOption() != null) {
      throw Refusal.unmodelled("this form of " + name);
    }
    List<Expr> arguments = translate(call.getArguments());
    int count = arguments.size();
    if (name.equals("if") && count == 3) {
      return choice(
          List.of(query.coerce(arguments.get(0), TypeInfoFactory.BOOLEAN).sql),
          arguments.subList(1, 3));
    } else if ((name.equals("coalesce") && count > 0) || (name.equals("nvl") && count == 2)) {
      List<Expr> all = alike(arguments);
      return new Expr("COALESCE(" + Expr.list(all) + ", NULL)", all.get(0).type);
    } else if (name.equals("nullif") && count == 2) {
      List<Expr> both = alike(arguments);
      return new Expr("NULLIF(" + Expr.list(both) + ")", Coercion.comparable(both.get(0).type));
    } else if (name.equals("named_struct") && count > 0 && count % 2 == 0) {
      return struct(arguments);
    }
    return query.call(name, arguments);
  }

  private Expr struct(List<Expr> arguments) {
    List<String> names = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      if (!(arguments.get(i).value instanceof byte[])) {
        throw Refusal.invalid("named_struct takes each name as a string literal.");
      }
      names.add(new String((byte[]) arguments.get(i).value, UTF_8).toLowerCase(Locale.ROOT));
      values.add(arguments.get(i + 1));
    }
    return query.call(CollectionFunctions.struct(names, Expr.types(values)), values);
  }
}
