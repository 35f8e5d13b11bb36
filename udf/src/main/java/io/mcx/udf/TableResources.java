package io.mcx.udf;

import static java.util.Objects.requireNonNull;

import com.aliyun.odps.udf.ExecutionContext;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The table resources of one function instance, each read once, on first use. */
final class TableResources<T> {
  private final Function<ResourceRows, T> builder;
  private final Map<String, T> loaded = new HashMap<>();
  @Nullable private ExecutionContext context;

  // The name is nearly always a constant, so most calls need no map.
  private String lastName = "";
  @Nullable private T last;

  TableResources(Function<ResourceRows, T> builder) {
    this.builder = builder;
  }

  void attach(ExecutionContext context) {
    this.context = context;
  }

  T get(@Nullable String name) {
    if (name == null) {
      throw new IllegalArgumentException("The resource name is NULL. Name a table resource.");
    }
    if (last == null || !lastName.equals(name)) {
      last = loaded.computeIfAbsent(name, this::load);
      lastName = name;
    }
    return last;
  }

  private T load(String name) {
    ResourceRows rows = new ResourceRows(requireNonNull(context, "setup was not called"), name);
    try {
      return builder.apply(rows);
    } catch (OutOfMemoryError e) {
      // One large allocation can outrun the heap checks. What was built is garbage by now.
      throw rows.tooLarge();
    }
  }
}
