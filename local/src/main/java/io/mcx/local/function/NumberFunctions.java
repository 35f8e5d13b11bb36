package io.mcx.local.function;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Functions of numbers. */
final class NumberFunctions {
  private NumberFunctions() {}

  static void define(Builtins all) {
    all.fixed("abs", "bigint->bigint", a -> Math.abs((Long) a[0]));
    all.fixed("abs", "double->double", a -> Math.abs((Double) a[0]));
    all.fixed("sqrt", "double->double", a -> finite(Math.sqrt((Double) a[0])));
    all.fixed("exp", "double->double", a -> finite(Math.exp((Double) a[0])));
    all.fixed("ln", "double->double", a -> finite(Math.log((Double) a[0])));
    all.fixed(
        "pow power", "double,double->double", a -> finite(Math.pow((Double) a[0], (Double) a[1])));
    all.fixed("rand", "->double", a -> ThreadLocalRandom.current().nextDouble());
    for (String type : List.of("bigint", "decimal", "double")) {
      all.fixed(
          "ceil",
          type + "->bigint",
          a -> exact(a[0]).setScale(0, RoundingMode.CEILING).longValueExact());
      all.fixed(
          "floor",
          type + "->bigint",
          a -> exact(a[0]).setScale(0, RoundingMode.FLOOR).longValueExact());
    }
    all.fixed("round", "double->double", NumberFunctions::round);
    all.fixed("round", "double,bigint->double", NumberFunctions::round);
    all.generic(
        "round",
        types -> ofDecimal(types, 2, a -> Casts.decimal((BigDecimal) round(a), types.get(0))));
    all.generic("abs", types -> ofDecimal(types, 1, a -> ((BigDecimal) a[0]).abs()));
    all.generic("greatest", types -> extreme(types, true));
    all.generic("least", types -> extreme(types, false));
  }

  private static Optional<Call> ofDecimal(List<TypeInfo> types, int mostArguments, Call.Body body) {
    return types.isEmpty()
            || types.size() > mostArguments
            || !Types.is(types.get(0), OdpsType.DECIMAL)
        ? Optional.empty()
        : Optional.of(
            Call.strict(
                List.of(types.get(0), TypeInfoFactory.BIGINT).subList(0, types.size()),
                types.get(0),
                body));
  }

  private static BigDecimal exact(Object number) {
    return new BigDecimal(number.toString());
  }

  private static Object round(Object[] a) {
    if (a[0] instanceof Double && !Double.isFinite((Double) a[0])) {
      return a[0];
    }
    BigDecimal rounded =
        exact(a[0])
            .setScale(
                a.length > 1 ? (int) Math.max(-400, Math.min(400, (Long) a[1])) : 0,
                RoundingMode.HALF_UP);
    return a[0] instanceof Double ? (Object) rounded.doubleValue() : rounded;
  }

  private static double finite(double result) {
    if (!Double.isFinite(result)) {
      throw new ArithmeticException("the result is not a finite number");
    }
    return result;
  }

  /** NULL is the least value. */
  private static Optional<Call> extreme(List<TypeInfo> types, boolean greatest) {
    TypeInfo type = types.stream().reduce(TypeInfoFactory.VOID, Coercion::comparing);
    Comparator<Object> order =
        Comparator.nullsFirst(
            Types.isText(type) || Types.is(type, OdpsType.BINARY)
                ? Comparator.comparing(Values::bytes, Arrays::compareUnsigned)
                : NumberFunctions::compare);
    return types.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Call(
                Collections.nCopies(types.size(), type),
                type,
                a -> Collections.max(Arrays.asList(a), greatest ? order : order.reversed())));
  }

  @SuppressWarnings("unchecked") // Both are of one scalar type, and each of those is Comparable.
  private static int compare(Object one, Object other) {
    return ((Comparable<Object>) one).compareTo(other);
  }
}
