package io.mcx.local.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.expr.SQLBinaryOpExpr;
import com.alibaba.druid.sql.ast.expr.SQLBinaryOperator;
import com.alibaba.druid.sql.ast.expr.SQLNullExpr;
import com.alibaba.druid.sql.ast.expr.SQLUnaryExpr;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.function.Call;
import io.mcx.local.function.Coercion;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Translates operators, with MaxCompute's result types. */
final class Operators {
  private final Expressions expressions;
  private final Query query;

  Operators(Expressions expressions) {
    this.expressions = expressions;
    this.query = expressions.query;
  }

  Expr unary(SQLUnaryExpr expr) {
    switch (expr.getOperator()) {
      case Not:
      case NOT:
        return Expr.condition("NOT " + expressions.condition(expr.getExpr()));
      case Plus:
        return number(expressions.translate(expr.getExpr()));
      case Negative:
        Expr value = number(expressions.translate(expr.getExpr()));
        return new Expr("(-" + value.sql + ")", value.type);
      default:
        throw Refusal.unmodelled("the operator " + expr.getOperator().name);
    }
  }

  Expr binary(SQLBinaryOpExpr expr) {
    SQLBinaryOperator operator = expr.getOperator();
    if (operator == SQLBinaryOperator.BooleanAnd || operator == SQLBinaryOperator.BooleanOr) {
      return Expr.condition(
          expressions.condition(expr.getLeft())
              + " "
              + operator.name
              + " "
              + expressions.condition(expr.getRight()));
    }
    List<Expr> both = expressions.translate(List.of(expr.getLeft(), expr.getRight()));
    switch (operator) {
      case Equality:
        List.of(expr.getLeft(), expr.getRight()).forEach(side -> indexIfJoined(side, both));
        return compare(both, "=");
      case NotEqual:
      case LessThanOrGreater:
      case LessThan:
      case LessThanOrEqual:
      case GreaterThan:
      case GreaterThanOrEqual:
        return compare(both, operator.name);
      case LessThanOrEqualOrGreaterThan:
        return compare(both, "IS NOT DISTINCT FROM");
      case Is:
      case IsNot:
        if (!(expr.getRight() instanceof SQLNullExpr)) {
          throw Refusal.unmodelled("IS with anything but NULL");
        }
        return Expr.condition(both.get(0).sql + " " + operator.name + " NULL");
      case Like:
        return query.call("like", both);
      case RLike:
      case RegExp:
        return query.call("rlike", both);
      case NotLike:
        return Expr.condition("NOT " + query.call("like", both).sql);
      case NotRLike:
      case NotRegExp:
        return Expr.condition("NOT " + query.call("rlike", both).sql);
      case Concat:
        return query.call("concat", both);
      case Add:
      case Subtract:
      case Multiply:
      case Divide:
      case Modulus:
      case DIV:
        refuseDoubtfulOrder(expr);
        return arithmetic(operator, number(both.get(0)), number(both.get(1)));
      default:
        throw Refusal.unmodelled("the operator " + operator.name);
    }
  }

  /** Druid reads {@code a || b + 1} as {@code (a || b) + 1}. MaxCompute adds first. */
  private static void refuseDoubtfulOrder(SQLBinaryOpExpr expr) {
    if (expr.getLeft() instanceof SQLBinaryOpExpr
        && ((SQLBinaryOpExpr) expr.getLeft()).getOperator() == SQLBinaryOperator.Concat) {
      throw Refusal.unmodelled("arithmetic on the result of ||. Use concat");
    }
  }

  private void indexIfJoined(SQLExpr side, List<Expr> both) {
    if (both.stream().noneMatch(operand -> operand.isLiteral)) {
      expressions.slot(side).ifPresent(slot -> slot.source.index(slot.index));
    }
  }

  private Expr compare(List<Expr> operands, String operator) {
    List<Expr> both = expressions.compared(operands);
    return Expr.condition(both.get(0).sql + " " + operator + " " + both.get(1).sql);
  }

  private Expr number(Expr value) {
    return Types.isNumber(value.type)
        ? value
        : query.coerce(
            value,
            Types.is(value.type, OdpsType.VOID) ? TypeInfoFactory.BIGINT : TypeInfoFactory.DOUBLE);
  }

  private Expr arithmetic(SQLBinaryOperator operator, Expr left, Expr right) {
    TypeInfo type = Coercion.common(left.type, right.type);
    if (operator == SQLBinaryOperator.DIV) {
      if (!Types.isInteger(type)) {
        throw Refusal.unmodelled("DIV of anything but integers");
      }
      return new Expr("(" + left.sql + " / " + right.sql + ")", TypeInfoFactory.BIGINT);
    } else if (Types.is(type, OdpsType.DECIMAL)) {
      return decimal(operator, left, right);
    } else if (Types.isFloating(type) || operator == SQLBinaryOperator.Divide) {
      return new Expr(
          "("
              + query.cast(left, TypeInfoFactory.DOUBLE).sql
              + " "
              + operator.name
              + " "
              + query.cast(right, TypeInfoFactory.DOUBLE).sql
              + ")",
          TypeInfoFactory.DOUBLE);
    }
    return new Expr("(" + left.sql + " " + operator.name + " " + right.sql + ")", type);
  }

  /** With Hive's rules for the precision and the scale, which MaxCompute 2.0 follows. */
  private Expr decimal(SQLBinaryOperator operator, Expr left, Expr right) {
    int digits =
        Math.max(Coercion.integerDigits(left.type), Coercion.integerDigits(right.type)) + 1;
    int scale = Math.max(Coercion.scale(left.type), Coercion.scale(right.type));
    if (operator == SQLBinaryOperator.Multiply) {
      digits = Coercion.integerDigits(left.type) + Coercion.integerDigits(right.type) + 1;
      scale = Coercion.scale(left.type) + Coercion.scale(right.type);
    } else if (operator == SQLBinaryOperator.Divide) {
      int places =
          Math.max(
              6,
              Coercion.scale(left.type)
                  + Coercion.integerDigits(right.type)
                  + Coercion.scale(right.type)
                  + 1);
      TypeInfo type =
          Coercion.decimal(
              Coercion.integerDigits(left.type) + Coercion.scale(right.type),
              places,
              left.type,
              right.type);
      return query.call(
          Call.strict(
              List.of(TypeInfoFactory.DECIMAL, TypeInfoFactory.DECIMAL),
              type,
              a ->
                  ((BigDecimal) a[0])
                      .divide((BigDecimal) a[1], Coercion.scale(type), RoundingMode.HALF_UP)),
          List.of(left, right));
    }
    return Expr.as(
        left.sql + " " + operator.name + " " + right.sql,
        Coercion.decimal(digits, scale, left.type, right.type));
  }
}
