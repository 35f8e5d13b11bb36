package io.mcx.local.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.counter.CounterGroup;
import com.aliyun.odps.counter.Counters;
import com.aliyun.odps.mapred.LocalJobRunner;
import com.aliyun.odps.mapred.TaskContext;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.conf.SessionState;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.pipeline.Pipeline;
import com.aliyun.odps.utils.ReflectionUtils;
import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import com.google.gson.JsonObject;
import io.mcx.local.model.Field;
import io.mcx.local.model.RecordStreams;
import io.mcx.local.model.SdkOnlyLoader;
import io.mcx.local.store.JsonFiles;
import io.mcx.local.store.Store;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import javax.annotation.Nullable;

/**
 * The child JVM of a job. The runner shuffles, but gets no tables: hosting tasks read and write
 * them, since its CSV files lose outer spaces and a literal {@code \N}.
 */
public final class JobMain {
  private static final String PIPELINE = "odps.pipeline.list";
  @Nullable private static JobMain running;

  final JobPlan plan;
  /** The job as its author wrote it. */
  final JobConf conf = new JobConf(false);

  final Map<String, RecordStreams.Writer> writers = new HashMap<>();
  final Iterator<JobPlan.Split> splits;

  private JobMain(JobPlan plan) {
    this.plan = plan;
    splits = plan.splits.iterator();
    plan.conf.forEach(conf::set);
  }

  /** The runner makes tasks by their class names, so they can find the job only here. */
  static JobMain running() {
    return requireNonNull(running);
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    new Thread(JobMain::endWithParent).start();
    try {
      running = new JobMain(JsonFiles.read(folder.resolve(JobPlan.FILE), JobPlan.class));
      Files.writeString(folder.resolve(JobTask.COUNTERS), toJson(running.run(folder)).toString());
    } catch (Throwable e) {
      Throwable cause = Throwables.getRootCause(e);
      Files.writeString(
          folder.resolve(JobTask.FAILURE),
          cause
              + Arrays.stream(cause.getStackTrace())
                  .limit(1)
                  .map(place -> " in " + place)
                  .collect(joining()));
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void endWithParent() {
    try {
      ByteStreams.exhaust(System.in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private Counters run(Path folder) throws IOException, OdpsException {
    ClassLoader loader = SdkOnlyLoader.forJars(plan.jars.stream().map(Path::of).collect(toList()));
    Thread.currentThread().setContextClassLoader(loader);
    conf.setClassLoader(loader);
    for (JobPlan.Output output : plan.outputs) {
      writers.put(
          output.label,
          new RecordStreams.Writer(
              Field.types(output.columns),
              new BufferedOutputStream(Files.newOutputStream(Path.of(output.file))),
              null));
    }
    // The runner wants a client, though it makes no request.
    Odps unused = new Odps(new AliyunAccount("unused", "unused"));
    unused.setEndpoint("http://127.0.0.1:1");
    unused.setDefaultProject(Store.PROJECT);
    SessionState.get().setOdps(unused);
    System.setProperty("odps.runner.warehouseDir", folder.resolve("warehouse").toString());
    LocalJobRunner runner = new LocalJobRunner();
    runner.setConf(hosted(folder));
    Counters counters = runner.submit().getCounters();
    for (RecordStreams.Writer writer : writers.values()) {
      writer.close();
    }
    return counters;
  }

  private JobConf hosted(Path folder) {
    JobConf hosted = new JobConf(false);
    plan.conf.forEach(
        (key, value) -> {
          if (!key.matches("odps\\.mapred\\.(resources|(in|out)put\\.desc)")) {
            hosted.set(key, value);
          }
        });
    hosted.set("odps.mapred.local.download.mode", "never");
    hosted.set("odps.mapred.local.temp.dir", folder.resolve("temp").toString());
    if (InputUtils.getTables(conf) != null) {
      hosted.setInt("odps.stage.mapper.num", Math.max(1, plan.splits.size()));
    }
    hosted.setNumReduceTasks(conf.getNumReduceTasks());
    hosted.setMapperClass(Hosts.MapHost.class);
    hosted.setReducerClass(Hosts.ReduceHost.class);
    if (conf.getCombinerClass() != null) {
      hosted.setCombinerClass(Hosts.CombineHost.class);
    }
    if (conf.get(PIPELINE) != null) {
      hosted.set(
          PIPELINE,
          conf.get(PIPELINE)
              .replaceAll(
                  "map:[^,]+", Matcher.quoteReplacement("map:" + Hosts.MapHost.class.getName()))
              .replaceAll(
                  "reduce:[^,]+",
                  Matcher.quoteReplacement("reduce:" + Hosts.ReduceHost.class.getName())));
    }
    return hosted;
  }

  /** The user's class for a task: the usual one, or that of its stage in a pipeline. */
  <T> T task(TaskContext context, Class<T> kind, Class<? extends T> usual) {
    Pipeline pipeline = Pipeline.fromJobConf(conf);
    Class<?> type =
        pipeline == null
            ? usual
            : pipeline
                .getNode(
                    Integer.parseInt(context.getTaskID().toString().replaceAll("^.(\\d+).*", "$1"))
                        - 1)
                .getTransformClass();
    return ReflectionUtils.newInstance(type.asSubclass(kind), conf);
  }

  private static JsonObject toJson(Counters counters) {
    Map<String, Object> groups = new TreeMap<>();
    for (CounterGroup group : counters) {
      List<Object> values = new ArrayList<>();
      group.forEach(
          counter -> values.add(Map.of("name", counter.getName(), "value", counter.getValue())));
      if (!group.getName().startsWith("com.aliyun.odps.")) {
        groups.put(group.getName(), Map.of("name", group.getName(), "counters", values));
      }
    }
    return JsonFiles.GSON.toJsonTree(groups).getAsJsonObject();
  }
}
