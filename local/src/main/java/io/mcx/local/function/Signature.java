package io.mcx.local.function;

import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import com.google.common.collect.Iterables;
import io.mcx.local.model.Tokens;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Types in the notation of {@code @Resolve}, such as {@code string,*->string}, for one call. */
final class Signature {
  final List<TypeInfo> parameters = new ArrayList<>();
  final List<TypeInfo> results = new ArrayList<>();

  /** {@code any} and {@code *} take the arguments' own types. {@code string*} repeats a type. */
  Signature(String text, List<TypeInfo> arguments) {
    Tokens tokens = new Tokens(text);
    while (!tokens.accept("->")) {
      if (tokens.accept("*")) {
        arguments.stream().skip(parameters.size()).forEach(parameters::add);
      } else if (tokens.accept("any")) {
        parameters.add(Iterables.get(arguments, parameters.size(), TypeInfoFactory.VOID));
      } else {
        TypeInfo type = Types.parse(tokens);
        parameters.addAll(
            Collections.nCopies(
                tokens.accept("*") ? Math.max(1, arguments.size() - parameters.size()) : 1, type));
      }
      tokens.accept(",");
    }
    do {
      results.add(Types.parse(tokens));
    } while (tokens.accept(","));
  }

  Object[] toJava(Object[] stored) {
    Object[] values = new Object[stored.length];
    Arrays.setAll(values, i -> Values.toJava(stored[i], parameters.get(i)));
    return values;
  }
}
