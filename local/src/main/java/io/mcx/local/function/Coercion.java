package io.mcx.local.function;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which types convert without a CAST. */
public final class Coercion {
  public static final int IMPOSSIBLE = 1 << 20;
  private static final List<OdpsType> WIDER =
      List.of(
          OdpsType.TINYINT,
          OdpsType.SMALLINT,
          OdpsType.INT,
          OdpsType.BIGINT,
          OdpsType.DECIMAL,
          OdpsType.FLOAT,
          OdpsType.DOUBLE);
  private static final List<Integer> INTEGER_DIGITS = List.of(3, 5, 10, 19);

  private Coercion() {}

  /** How far a conversion goes, to choose between overloads. */
  public static int cost(TypeInfo from, TypeInfo to) {
    if (Types.is(from, OdpsType.VOID) || Types.same(from, to)) {
      return 0;
    } else if (Types.isNested(from) || Types.isNested(to)) {
      return sameShape(from, to) ? cost(Types.parts(from), Types.parts(to)) : IMPOSSIBLE;
    } else if (Types.isNumber(from) && Types.isNumber(to)) {
      return rank(to) >= rank(from) ? rank(to) - rank(from) : 20 + rank(from) - rank(to);
    } else if (Types.isText(from) && Types.isText(to)) {
      return 1;
    } else if (Types.isText(from) || Types.isText(to)) {
      TypeInfo other = Types.isText(from) ? to : from;
      return Types.isNumber(other) || Types.isTime(other) ? 40 - rank(to) : IMPOSSIBLE;
    }
    return Types.isTime(from) && Types.isTime(to) ? 10 : IMPOSSIBLE;
  }

  public static int cost(List<TypeInfo> from, List<TypeInfo> to) {
    int total = from.size() == to.size() ? 0 : IMPOSSIBLE;
    for (int i = 0; i < from.size() && total < IMPOSSIBLE; i++) {
      total += cost(from.get(i), to.get(i));
    }
    return total;
  }

  static boolean sameShape(TypeInfo one, TypeInfo other) {
    return one.getOdpsType() == other.getOdpsType()
        && Types.parts(one).size() == Types.parts(other).size();
  }

  private static int rank(TypeInfo type) {
    return WIDER.indexOf(type.getOdpsType());
  }

  /** The type of a CASE, a UNION or an array with values of these types. */
  public static TypeInfo common(List<TypeInfo> types) {
    return types.stream().reduce(TypeInfoFactory.VOID, Coercion::common);
  }

  public static TypeInfo common(TypeInfo one, TypeInfo other) {
    if (Types.is(other, OdpsType.VOID) || Types.same(one, other)) {
      return one;
    } else if (Types.is(one, OdpsType.VOID)) {
      return other;
    } else if (Types.isText(one) && Types.isText(other)) {
      return TypeInfoFactory.STRING;
    } else if (Types.isNumber(one) && Types.isNumber(other)) {
      return wider(one, other);
    } else if (Types.isNested(one) && sameShape(one, other)) {
      List<TypeInfo> parts = new ArrayList<>();
      for (TypeInfo part : Types.parts(one)) {
        parts.add(common(part, Types.parts(other).get(parts.size())));
      }
      return Types.nested(one.getOdpsType(), Types.fieldNames(one), parts);
    }
    throw Refusal.invalid(
        "The types "
            + Types.name(one)
            + " and "
            + Types.name(other)
            + " do not go together. CAST one of them.");
  }

  /** The type in which two values are compared. Text is read as the other side's kind. */
  public static TypeInfo comparing(TypeInfo one, TypeInfo other) {
    if (Types.isText(other) && !Types.isText(one)) {
      return comparing(other, one);
    } else if (Types.isText(one) && Types.isNumber(other)) {
      return Types.is(other, OdpsType.DECIMAL) ? TypeInfoFactory.DECIMAL : TypeInfoFactory.DOUBLE;
    } else if (Types.isText(one) && Types.isTime(other)) {
      return other;
    } else if (Types.isTime(one) && Types.isTime(other) && !Types.same(one, other)) {
      return TypeInfoFactory.TIMESTAMP;
    } else if (Types.is(one, OdpsType.DECIMAL) && Types.is(other, OdpsType.DECIMAL)) {
      return TypeInfoFactory.DECIMAL;
    }
    return comparable(common(one, other));
  }

  /** MAP, STRUCT and ARRAY values only pass through a query. */
  public static TypeInfo comparable(TypeInfo type) {
    if (Types.isNested(type)) {
      throw Refusal.unmodelled("comparing, sorting or grouping values of " + Types.name(type));
    }
    return type;
  }

  private static TypeInfo wider(TypeInfo one, TypeInfo other) {
    TypeInfo wider = rank(one) > rank(other) ? one : other;
    if (Types.isFloating(wider)) {
      return TypeInfoFactory.DOUBLE;
    } else if (Types.isInteger(wider)) {
      return wider;
    }
    int scale = Math.max(scale(one), scale(other));
    return decimal(Math.max(integerDigits(one), integerDigits(other)), scale, one, other);
  }

  /** The result of decimal arithmetic, within the limits. A 1.0 operand gives a 1.0 result. */
  public static TypeInfo decimal(int integerDigits, int scale, TypeInfo... operands) {
    int kept = Math.min(18, scale);
    return Arrays.stream(operands).anyMatch(Types::isLegacyDecimal)
        ? TypeInfoFactory.DECIMAL
        : TypeInfoFactory.getDecimalTypeInfo(Math.max(1, Math.min(38, integerDigits + kept)), kept);
  }

  public static int scale(TypeInfo type) {
    return type instanceof DecimalTypeInfo ? ((DecimalTypeInfo) type).getScale() : 0;
  }

  public static int integerDigits(TypeInfo type) {
    return type instanceof DecimalTypeInfo
        ? ((DecimalTypeInfo) type).getPrecision() - scale(type)
        : INTEGER_DIGITS.get(Math.max(0, rank(type)));
  }
}
