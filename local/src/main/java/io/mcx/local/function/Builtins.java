package io.mcx.local.function;

import static java.util.stream.Collectors.joining;

import com.aliyun.odps.type.TypeInfo;
import com.google.common.base.Splitter;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The built-in functions that are modelled, by name. For one query. */
public final class Builtins {
  private final Map<String, List<Function<List<TypeInfo>, Optional<Call>>>> overloads =
      new HashMap<>();

  public Builtins(Casts casts) {
    TextFunctions.define(this);
    NumberFunctions.define(this);
    TimeFunctions.define(this, casts);
    CollectionFunctions.define(this);
  }

  /** The overload that needs the least conversion; empty if the name is not a built-in's. */
  public Optional<Call> find(String name, List<TypeInfo> arguments) {
    if (!overloads.containsKey(name)) {
      return Optional.empty();
    }
    return Optional.of(
        best(
            name,
            arguments,
            overloads.get(name).stream().flatMap(overload -> overload.apply(arguments).stream())));
  }

  static Call best(String name, List<TypeInfo> arguments, Stream<Call> candidates) {
    return candidates
        .filter(call -> Coercion.cost(arguments, call.parameters) < Coercion.IMPOSSIBLE)
        .min(Comparator.comparingInt(call -> Coercion.cost(arguments, call.parameters)))
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "The function "
                        + name
                        + " cannot take "
                        + arguments.stream().map(Types::name).collect(joining(", ", "(", ")"))
                        + " here."));
  }

  /** A function of Java values that is NULL if any argument is. Names are separated by spaces. */
  void fixed(String names, String signature, Call.Body body) {
    generic(
        names,
        arguments -> {
          Signature types = new Signature(signature, arguments);
          TypeInfo result = types.results.get(0);
          return Optional.of(
              Call.strict(
                  types.parameters,
                  result,
                  values -> Values.fromJava(body.apply(types.toJava(values)), result)));
        });
  }

  /** A function of stored values, whose types follow its arguments. */
  void generic(String names, Function<List<TypeInfo>, Optional<Call>> resolver) {
    for (String name : Splitter.on(' ').split(names)) {
      overloads.computeIfAbsent(name, key -> new ArrayList<>()).add(resolver);
    }
  }
}
