package io.mcx.local.function;

import com.aliyun.odps.type.TypeInfo;
import java.util.Arrays;
import java.util.List;
import javax.annotation.Nullable;

/** A function whose types are settled. Arguments and result are stored values. */
public final class Call {
  public final List<TypeInfo> parameters;
  public final TypeInfo result;
  public final Body body;

  public Call(List<TypeInfo> parameters, TypeInfo result, Body body) {
    this.parameters = parameters;
    this.result = result;
    this.body = body;
  }

  /** NULL if any argument is. */
  public static Call strict(List<TypeInfo> parameters, TypeInfo result, Body body) {
    return new Call(
        parameters,
        result,
        arguments -> Arrays.asList(arguments).contains(null) ? null : body.apply(arguments));
  }

  /** Computes one result. */
  public interface Body {
    @Nullable
    Object apply(Object[] arguments);
  }
}
