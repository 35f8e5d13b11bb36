package io.mcx.local.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Varchar;
import com.aliyun.odps.io.BooleanWritable;
import com.aliyun.odps.io.DoubleWritable;
import com.aliyun.odps.io.IntWritable;
import com.aliyun.odps.io.LongWritable;
import com.aliyun.odps.io.Text;
import com.aliyun.odps.io.Writable;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** The Java classes that a user's function may take and return. */
final class JavaTypes {
  private static final Map<Class<?>, TypeInfo> TYPES =
      Map.ofEntries(
          Map.entry(String.class, TypeInfoFactory.STRING),
          Map.entry(Long.class, TypeInfoFactory.BIGINT),
          Map.entry(Integer.class, TypeInfoFactory.INT),
          Map.entry(Short.class, TypeInfoFactory.SMALLINT),
          Map.entry(Byte.class, TypeInfoFactory.TINYINT),
          Map.entry(Double.class, TypeInfoFactory.DOUBLE),
          Map.entry(Float.class, TypeInfoFactory.FLOAT),
          Map.entry(Boolean.class, TypeInfoFactory.BOOLEAN),
          Map.entry(BigDecimal.class, TypeInfoFactory.DECIMAL),
          Map.entry(Date.class, TypeInfoFactory.DATETIME),
          Map.entry(java.sql.Date.class, TypeInfoFactory.DATE),
          Map.entry(Timestamp.class, TypeInfoFactory.TIMESTAMP),
          Map.entry(Binary.class, TypeInfoFactory.BINARY),
          Map.entry(Varchar.class, TypeInfoFactory.getVarcharTypeInfo(65_535)),
          Map.entry(Text.class, TypeInfoFactory.STRING),
          Map.entry(LongWritable.class, TypeInfoFactory.BIGINT),
          Map.entry(IntWritable.class, TypeInfoFactory.INT),
          Map.entry(DoubleWritable.class, TypeInfoFactory.DOUBLE),
          Map.entry(BooleanWritable.class, TypeInfoFactory.BOOLEAN));

  private JavaTypes() {}

  /** Empty for a class that says too little, such as Struct, or that is not modelled. */
  static Optional<TypeInfo> typeOf(Type type) {
    if (!(type instanceof ParameterizedType)) {
      return type instanceof Class ? Optional.ofNullable(TYPES.get(type)) : Optional.empty();
    }
    ParameterizedType generic = (ParameterizedType) type;
    List<TypeInfo> parts =
        Arrays.stream(generic.getActualTypeArguments())
            .flatMap(part -> typeOf(part).stream())
            .collect(toList());
    boolean isMap = generic.getRawType().equals(Map.class);
    return (isMap || generic.getRawType().equals(List.class)) && parts.size() == (isMap ? 2 : 1)
        ? Optional.of(Types.nested(isMap ? OdpsType.MAP : OdpsType.ARRAY, List.of(), parts))
        : Optional.empty();
  }

  /** A stored value as the parameter's class. */
  @Nullable
  static Object argument(@Nullable Object stored, TypeInfo type, Class<?> parameter) {
    if (stored == null || !Writable.class.isAssignableFrom(parameter)) {
      return Values.toJava(stored, type);
    } else if (stored instanceof Long) {
      return new LongWritable((Long) stored);
    } else if (stored instanceof Integer) {
      return new IntWritable((Integer) stored);
    } else if (stored instanceof Double) {
      return new DoubleWritable((Double) stored);
    }
    return stored instanceof Boolean
        ? new BooleanWritable((Boolean) stored)
        : new Text((byte[]) stored);
  }

  /** What a function returned, as a stored value. */
  @Nullable
  static Object result(@Nullable Object value, TypeInfo type) {
    return Values.map(
        value,
        type,
        type,
        (scalar, from, to) -> {
          TypeInfo actual = TYPES.get(scalar.getClass());
          if (actual == null || actual.getOdpsType() != to.getOdpsType()) {
            throw new ClassCastException(
                "it gave a " + scalar.getClass().getName() + " for " + Types.name(to));
          }
          return scalar instanceof BigDecimal
              ? Casts.decimal((BigDecimal) scalar, to)
              : requireNonNull(Values.fromJava(unwrap(scalar), to));
        });
  }

  private static Object unwrap(Object value) {
    if (value instanceof Text) {
      return Arrays.copyOf(((Text) value).getBytes(), ((Text) value).getLength());
    } else if (value instanceof LongWritable) {
      return ((LongWritable) value).get();
    } else if (value instanceof IntWritable) {
      return ((IntWritable) value).get();
    } else if (value instanceof DoubleWritable) {
      return ((DoubleWritable) value).get();
    }
    return value instanceof BooleanWritable ? ((BooleanWritable) value).get() : value;
  }
}
