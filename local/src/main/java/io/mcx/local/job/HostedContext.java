package io.mcx.local.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.TaskContext;
import com.aliyun.odps.mapred.utils.OutputUtils;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.Resource;
import io.mcx.local.store.ResourceFiles;
import io.mcx.local.store.RowCursor;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** A task's context: tables and resources come from the store, and the rest from the runner. */
final class HostedContext implements InvocationHandler {
  private final JobMain job;
  private final TaskContext runner;
  private final boolean writesOutput;
  @Nullable private final JobPlan.Split split;
  @Nullable private Iterator<Record> records;
  @Nullable private Record current;
  private long number;

  HostedContext(
      JobMain job, TaskContext runner, @Nullable JobPlan.Split split, boolean writesOutput) {
    this.job = job;
    this.runner = runner;
    this.split = split;
    this.writesOutput = writesOutput;
    if (split != null) {
      records = read(split.rows, split.columns, true);
    }
  }

  <T> T as(Class<T> type) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
  }

  @Override
  @Nullable
  public Object invoke(Object proxy, Method method, @Nullable Object[] given) throws Throwable {
    Object[] arguments = given == null ? new Object[0] : given;
    switch (method.getName()) {
      case "nextRecord":
        current = records != null && records.hasNext() ? records.next() : null;
        number++;
        return current != null;
      case "getCurrentRecord":
        return current;
      case "getCurrentRecordNum":
        return number;
      case "getInputTableInfo":
        return split == null ? null : describe(split);
      case "getOutputTableInfo":
        return OutputUtils.getTables(job.conf);
      case "getJobConf":
        return job.conf;
      case "createOutputRecord":
        return JobRecords.empty(output(arguments, 0).columns);
      case "readResourceFileAsStream":
        return ResourceFiles.open(Path.of(declared(job.plan.files, arguments[0])));
      case "readResourceArchiveAsStream":
        return ResourceFiles.entries(
            Path.of(declared(job.plan.files, arguments[0])),
            arguments.length > 1 ? (String) arguments[1] : "");
      case "readResourceTable":
        Rows rows = declared(job.plan.tables, arguments[0]);
        rows.columns.forEach(JobRecords::checkType);
        return read(rows, IntStream.range(0, rows.columns.size()).toArray(), false);
      case "write":
        return arguments.length == 2 && arguments[1] instanceof Record
            ? pass(method, arguments)
            : write(arguments);
      default:
        return pass(method, arguments);
    }
  }

  private Object pass(Method method, Object[] arguments) throws Throwable {
    if (method.getName().contains("Volume") || method.getName().equals("getTempFileSystem")) {
      throw Refusal.unmodelled("volumes");
    }
    try {
      return method.invoke(runner, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private Object write(Object[] arguments) throws IOException {
    if (!writesOutput) {
      throw new UnsupportedOperationException(
          "a combiner, or a mapper before a reducer, must call write(key, value)");
    }
    JobPlan.Output output = output(arguments, 1);
    requireNonNull(job.writers.get(output.label))
        .add(JobRecords.toRow((Record) arguments[0], output.columns));
    return output;
  }

  private JobPlan.Output output(Object[] arguments, int labelIndex) {
    Object label = arguments.length > labelIndex ? arguments[labelIndex] : TableInfo.DEFAULT_LABEL;
    return job.plan.outputs.stream()
        .filter(output -> output.label.equals(label))
        .findAny()
        .orElseThrow(() -> Refusal.invalid("The job has no output with the label " + label + "."));
  }

  private static <T> T declared(Map<String, T> resources, Object name) throws IOException {
    T resource = resources.get(Resource.key((String) name));
    if (resource == null) {
      throw new IOException("the resource " + name + " is not among the job's -resources");
    }
    return resource;
  }

  private Iterator<Record> read(Rows rows, int[] chosen, boolean reuse) {
    List<Field> columns = Arrays.stream(chosen).mapToObj(rows.columns::get).collect(toList());
    Record shared = JobRecords.empty(columns);
    return ResourceFiles.iterate(
        new RowCursor(Path.of(job.plan.blocks), rows, 0, true),
        row -> {
          Record record = reuse ? shared : JobRecords.empty(columns);
          for (int i = 0; i < chosen.length; i++) {
            JobRecords.set(record, i, row[chosen[i]], columns.get(i).type);
          }
          return record;
        });
  }

  private static TableInfo describe(JobPlan.Split split) {
    LinkedHashMap<String, String> partition = new LinkedHashMap<>();
    split.rows.keys.forEach(
        key -> partition.put(key.name, split.rows.parts.get(0).values.get(partition.size())));
    return new TableInfo(
        Store.PROJECT,
        split.table,
        partition,
        Arrays.stream(split.columns)
            .mapToObj(index -> split.rows.columns.get(index).name)
            .toArray(String[]::new),
        split.label);
  }
}
