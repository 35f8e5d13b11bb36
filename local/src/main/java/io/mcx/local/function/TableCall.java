package io.mcx.local.function;

import com.aliyun.odps.type.TypeInfo;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A function that gives any number of rows for each call. */
public final class TableCall {
  public final List<TypeInfo> parameters;
  public final List<TypeInfo> results;
  public final BiConsumer<Object[], Consumer<Object[]>> process;
  /** May give rows too. */
  public final Consumer<Consumer<Object[]>> finish;

  TableCall(
      List<TypeInfo> parameters,
      List<TypeInfo> results,
      BiConsumer<Object[], Consumer<Object[]>> process,
      Consumer<Consumer<Object[]>> finish) {
    this.parameters = parameters;
    this.results = results;
    this.process = process;
    this.finish = finish;
  }
}
