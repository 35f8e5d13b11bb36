package io.mcx.local.function;

import static java.util.stream.Collectors.toList;

import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.udf.UDF;
import com.aliyun.odps.udf.UDFException;
import com.aliyun.odps.udf.UDTF;
import com.aliyun.odps.udf.annotation.Resolve;
import com.google.common.io.Closer;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.SdkOnlyLoader;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Store;
import io.mcx.local.store.UserFunction;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Loads users' functions from their uploaded jars, a fresh instance for each place that calls one.
 */
public final class UserFunctions implements AutoCloseable {
  private final Store store;
  private final Lease lease;
  private final Map<String, String> flags;
  private final Map<String, URLClassLoader> loaders = new HashMap<>();
  private final Closer opened = Closer.create();

  public UserFunctions(Store store, Lease lease, Map<String, String> flags) {
    this.store = store;
    this.lease = lease;
    this.flags = flags;
  }

  public boolean isTableFunction(String name) {
    return store.functions.all().containsKey(name) && UDTF.class.isAssignableFrom(load(name));
  }

  public Call scalar(String name, List<TypeInfo> arguments) {
    Class<?> type = load(name);
    if (!UDF.class.isAssignableFrom(type)) {
      throw Refusal.unmodelled(
          name
              + " here: it runs a UDF anywhere, a UDTF alone in SELECT or in LATERAL VIEW, and no UDAF");
    }
    UDF function = (UDF) guarded(name, () -> type.getConstructor().newInstance());
    Call call =
        Builtins.best(
            name,
            arguments,
            guarded(name, () -> Arrays.stream(type.getMethods()))
                .filter(method -> method.getName().equals("evaluate") && !method.isBridge())
                .sorted(Comparator.comparing(Method::isVarArgs).thenComparing(Method::toString))
                .flatMap(method -> bind(name, function, method, arguments).stream()));
    FunctionContext context = context(name);
    perform(name, () -> function.setup(context));
    opened.register(() -> perform(name, function::close));
    return call;
  }

  private static Optional<Call> bind(
      String name, UDF function, Method method, List<TypeInfo> arguments) {
    int last = method.getParameterCount() - 1;
    if (method.isVarArgs() ? arguments.size() < last : arguments.size() != last + 1) {
      return Optional.empty();
    }
    Optional<Signature> resolved = signature(function.getClass(), arguments);
    List<Class<?>> classes = new ArrayList<>();
    List<TypeInfo> parameters = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      boolean repeats = method.isVarArgs() && i >= last;
      classes.add(
          repeats
              ? method.getParameterTypes()[last].getComponentType()
              : method.getParameterTypes()[i]);
      int index = i;
      JavaTypes.typeOf(repeats ? classes.get(i) : method.getGenericParameterTypes()[i])
          .or(() -> resolved.map(signature -> signature.parameters.get(index)))
          .ifPresent(parameters::add);
    }
    return JavaTypes.typeOf(method.getGenericReturnType())
        .or(() -> resolved.map(signature -> signature.results.get(0)))
        .map(
            result ->
                new Call(
                    parameters,
                    result,
                    stored ->
                        guarded(
                                name,
                                () -> {
                                  Object[] values = new Object[stored.length];
                                  Arrays.setAll(
                                      values,
                                      i ->
                                          JavaTypes.argument(
                                              stored[i], parameters.get(i), classes.get(i)));
                                  return Optional.ofNullable(
                                      JavaTypes.result(
                                          method.invoke(
                                              function,
                                              method.isVarArgs() ? gather(values, method) : values),
                                          result));
                                })
                            .orElse(null)));
  }

  private static Object[] gather(Object[] values, Method method) {
    int last = method.getParameterCount() - 1;
    Object[] gathered = Arrays.copyOf(values, last + 1);
    gathered[last] =
        Arrays.copyOfRange(
            values,
            last,
            values.length,
            method.getParameterTypes()[last].asSubclass(Object[].class));
    return gathered;
  }

  private static Optional<Signature> signature(Class<?> type, List<TypeInfo> arguments) {
    return Stream.ofNullable(type.getAnnotation(Resolve.class))
        .flatMap(resolve -> Arrays.stream(resolve.value()))
        .map(text -> new Signature(text, arguments))
        .filter(signature -> Coercion.cost(arguments, signature.parameters) < Coercion.IMPOSSIBLE)
        .findFirst();
  }

  public TableCall table(String name, List<TypeInfo> arguments) {
    Class<?> type = load(name);
    Signature signature =
        signature(type, arguments)
            .filter(any -> UDTF.class.isAssignableFrom(type))
            .orElseThrow(
                () ->
                    Refusal.invalid(name + " is not a UDTF whose @Resolve takes these arguments."));
    UDTF function = (UDTF) guarded(name, () -> type.getConstructor().newInstance());
    FunctionContext context = context(name);
    perform(name, () -> function.setup(context));
    Consumer<Consumer<Object[]>> connect =
        out ->
            function.setCollector(
                values -> {
                  if (values.length != signature.results.size()) {
                    throw new IllegalArgumentException(
                        "it forwarded " + values.length + " values, against its @Resolve");
                  }
                  Object[] row = new Object[values.length];
                  Arrays.setAll(row, i -> JavaTypes.result(values[i], signature.results.get(i)));
                  out.accept(row);
                });
    return new TableCall(
        signature.parameters,
        signature.results,
        (stored, out) -> {
          connect.accept(out);
          perform(name, () -> function.process(signature.toJava(stored)));
        },
        connect.andThen(out -> perform(name, function::close)));
  }

  private Class<?> load(String name) {
    UserFunction function = store.functions.all().get(name);
    if (function == null) {
      throw Refusal.invalid(
          "The function "
              + name
              + " is not registered, and the local service has no such built-in.");
    }
    URLClassLoader loader =
        loaders.computeIfAbsent(
            name,
            key ->
                opened.register(
                    SdkOnlyLoader.forJars(
                        function.resources.stream()
                            .filter(used -> store.resources.get(used).type.equals("JAR"))
                            .map(lease::file)
                            .collect(toList()))));
    try {
      return loader.loadClass(function.className);
    } catch (ClassNotFoundException | LinkageError e) {
      throw Refusal.invalid(
          "The class "
              + function.className
              + " of "
              + name
              + " cannot be loaded from "
              + function.resources
              + ": "
              + e
              + ".");
    }
  }

  private FunctionContext context(String name) {
    FunctionContext context = new FunctionContext(store, lease, store.functions.get(name), flags);
    opened.register(context::close);
    return context;
  }

  private static void perform(String name, Step step) {
    guarded(
        name,
        () -> {
          step.run();
          return step;
        });
  }

  private static <T> T guarded(String name, Callable<T> userCode) {
    try {
      return userCode.call();
    } catch (Exception | LinkageError e) {
      throw new Refusal(
          400,
          "ODPS-0123131",
          "User defined function exception in "
              + name
              + " - "
              + (e instanceof InvocationTargetException ? e.getCause() : e));
    }
  }

  @Override
  public void close() throws IOException {
    opened.close();
  }

  private interface Step {
    void run() throws IOException, UDFException;
  }
}
