package io.mcx.local.function;

import static java.util.stream.Collectors.toList;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.data.SimpleStruct;
import com.aliyun.odps.data.Struct;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/** Functions that make arrays, maps and structs, and take them apart. */
public final class CollectionFunctions {
  /** The name of {@code value[index]}. */
  public static final String SUBSCRIPT = "[]";

  private CollectionFunctions() {}

  static void define(Builtins all) {
    all.generic(
        "array",
        types -> {
          TypeInfo element = Coercion.common(types);
          return Optional.of(
              new Call(
                  Collections.nCopies(types.size(), element),
                  TypeInfoFactory.getArrayTypeInfo(element),
                  Arrays::asList));
        });
    all.generic("map", CollectionFunctions::map);
    on(
        all,
        "size",
        OdpsType.ARRAY,
        type ->
            new Call(
                List.of(type),
                TypeInfoFactory.BIGINT,
                a -> a[0] == null ? -1L : (long) ((List<?>) a[0]).size()));
    on(
        all,
        "size",
        OdpsType.MAP,
        type ->
            new Call(
                List.of(type),
                TypeInfoFactory.BIGINT,
                a -> a[0] == null ? -1L : (long) ((Map<?, ?>) a[0]).size()));
    on(
        all,
        "array_contains",
        OdpsType.ARRAY,
        type ->
            Call.strict(
                List.of(type, Coercion.comparable(part(type, 0))),
                TypeInfoFactory.BOOLEAN,
                a -> ((List<?>) a[0]).stream().anyMatch(item -> same(item, a[1]))));
    on(
        all,
        "map_keys",
        OdpsType.MAP,
        type ->
            Call.strict(
                List.of(type),
                TypeInfoFactory.getArrayTypeInfo(part(type, 0)),
                a -> new ArrayList<>(((Map<?, ?>) a[0]).keySet())));
    on(
        all,
        "map_values",
        OdpsType.MAP,
        type ->
            Call.strict(
                List.of(type),
                TypeInfoFactory.getArrayTypeInfo(part(type, 1)),
                a -> new ArrayList<>(((Map<?, ?>) a[0]).values())));
    on(
        all,
        SUBSCRIPT,
        OdpsType.ARRAY,
        type ->
            Call.strict(
                List.of(type, TypeInfoFactory.BIGINT),
                part(type, 0),
                a -> item((List<?>) a[0], (Long) a[1])));
    on(
        all,
        SUBSCRIPT,
        OdpsType.MAP,
        type ->
            Call.strict(
                List.of(type, part(type, 0)), part(type, 1), a -> lookUp((Map<?, ?>) a[0], a[1])));
  }

  private static void on(Builtins all, String name, OdpsType kind, Function<TypeInfo, Call> call) {
    all.generic(
        name, types -> types.stream().findFirst().filter(type -> Types.is(type, kind)).map(call));
  }

  private static TypeInfo part(TypeInfo type, int index) {
    return Types.parts(type).get(index);
  }

  private static boolean same(@Nullable Object one, Object other) {
    return one instanceof BigDecimal
        ? ((BigDecimal) one).compareTo((BigDecimal) other) == 0
        : Objects.deepEquals(one, other);
  }

  @Nullable
  private static Object item(List<?> items, long index) {
    return index >= 0 && index < items.size() ? items.get((int) index) : null;
  }

  @Nullable
  private static Object lookUp(Map<?, ?> map, Object key) {
    return map.entrySet().stream()
        .filter(entry -> same(entry.getKey(), key))
        .findAny()
        .map(Map.Entry::getValue)
        .orElse(null);
  }

  private static Optional<Call> map(List<TypeInfo> types) {
    List<TypeInfo> pair = Arrays.asList(TypeInfoFactory.VOID, TypeInfoFactory.VOID);
    for (int i = 0; i < types.size(); i++) {
      pair.set(i % 2, Coercion.common(pair.get(i % 2), types.get(i)));
    }
    List<TypeInfo> parameters =
        Collections.nCopies(types.size() / 2, pair).stream()
            .flatMap(List::stream)
            .collect(toList());
    return Optional.of(
        new Call(
            parameters,
            Types.nested(OdpsType.MAP, List.of(), pair),
            a -> {
              Map<Object, Object> map = new LinkedHashMap<>();
              for (int i = 0; i < a.length; i += 2) {
                Object key = a[i];
                if (key == null) {
                  throw Refusal.atRunTime("A map's key is NULL.");
                }
                map.keySet().removeIf(earlier -> same(earlier, key));
                map.put(key, a[i + 1]);
              }
              return map;
            }));
  }

  public static Call struct(List<String> names, List<TypeInfo> types) {
    TypeInfo type = Types.nested(OdpsType.STRUCT, names, types);
    return new Call(types, type, a -> new SimpleStruct((StructTypeInfo) type, Arrays.asList(a)));
  }

  public static Call field(TypeInfo struct, String name) {
    int index = Types.fieldNames(struct).indexOf(name);
    if (index < 0) {
      throw Refusal.invalid(Types.name(struct) + " has no field " + name + ".");
    }
    return Call.strict(
        List.of(struct), part(struct, index), a -> ((Struct) a[0]).getFieldValue(index));
  }

  public static TableCall explode(List<TypeInfo> types) {
    if (types.size() != 1 || !Types.is(types.get(0), OdpsType.ARRAY, OdpsType.MAP)) {
      throw Refusal.invalid("explode takes one ARRAY or MAP.");
    }
    return new TableCall(
        types,
        Types.parts(types.get(0)),
        (a, out) -> {
          if (a[0] instanceof List) {
            ((List<?>) a[0]).forEach(item -> out.accept(new Object[] {item}));
          } else if (a[0] != null) {
            ((Map<?, ?>) a[0]).forEach((key, value) -> out.accept(new Object[] {key, value}));
          }
        },
        out -> {});
  }
}
