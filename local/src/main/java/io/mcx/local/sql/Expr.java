package io.mcx.local.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.engine.H2Values;
import java.util.List;
import javax.annotation.Nullable;

/** A translated expression. */
final class Expr {
  final String sql;
  final TypeInfo type;
  final boolean isLiteral;
  /** The stored value of a literal. */
  @Nullable final Object value;

  Expr(String sql, TypeInfo type) {
    this(sql, type, false, null);
  }

  private Expr(String sql, TypeInfo type, boolean isLiteral, @Nullable Object value) {
    this.sql = sql;
    this.type = type;
    this.isLiteral = isLiteral;
    this.value = value;
  }

  static Expr literal(@Nullable Object value, TypeInfo type) {
    return new Expr(H2Values.literal(value, type), type, true, value);
  }

  static Expr condition(String sql) {
    return new Expr("(" + sql + ")", TypeInfoFactory.BOOLEAN);
  }

  /** H2 gives some results a wider type than MaxCompute does. */
  static Expr as(String sql, TypeInfo type) {
    return new Expr("CAST(" + sql + " AS " + H2Values.sqlType(type) + ")", type);
  }

  static List<TypeInfo> types(List<Expr> all) {
    return all.stream().map(expr -> expr.type).collect(toList());
  }

  static String list(List<Expr> all) {
    return all.stream().map(expr -> expr.sql).collect(joining(", "));
  }
}
