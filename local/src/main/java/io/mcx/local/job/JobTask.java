package io.mcx.local.job;

import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.google.common.collect.Iterables;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.Block;
import io.mcx.local.store.BlockWriter;
import io.mcx.local.store.JsonFiles;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Resource;
import io.mcx.local.store.ResourceFiles;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import io.mcx.local.store.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Plans a submitted job, runs it in a child JVM, and commits its output only if it succeeds. */
public final class JobTask {
  static final String COUNTERS = "counters.json";
  static final String FAILURE = "failure.txt";

  private final Store store;
  private final Lease lease;
  private final Map<String, String> aliases;
  private final JobPlan plan;
  private final List<Consumer<Block>> commits = new ArrayList<>();

  /** The aliases give the real names of the job's temporary resources. */
  public JobTask(Store store, Lease lease, Map<String, String> aliases) {
    this.store = store;
    this.lease = lease;
    this.aliases = aliases;
    plan = new JobPlan(store.blocks().toAbsolutePath().toString());
  }

  /** Returns the job's counters, as the SDK reads them. */
  public JsonObject run() throws IOException, InterruptedException {
    JobConf conf = readConf();
    Path folder = store.scratch().toAbsolutePath();
    try {
      if (InputUtils.getVolumes(conf) != null || OutputUtils.getVolumes(conf) != null) {
        throw Refusal.unmodelled("volumes");
      }
      conf.forEach(setting -> plan.conf.put(setting.getKey(), setting.getValue()));
      Stream.ofNullable(InputUtils.getTables(conf)).flatMap(Arrays::stream).forEach(this::addInput);
      Stream.ofNullable(OutputUtils.getTables(conf))
          .flatMap(Arrays::stream)
          .forEach(output -> addOutput(output, conf.getOutputOverwrite(), folder));
      Stream.ofNullable(conf.getResources()).flatMap(Arrays::stream).forEach(this::addResource);
      aliases.keySet().stream()
          .filter(name -> !name.matches("jobconf.jar|odps-(sdk|mapred)-.*"))
          .forEach(this::addResource);
      JsonFiles.write(folder.resolve(JobPlan.FILE), plan);
      runChild(folder, conf.getMemoryForJVM());
      commit();
      return JsonParser.parseString(Files.readString(folder.resolve(COUNTERS))).getAsJsonObject();
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private JobConf readConf() throws IOException {
    if (!aliases.containsKey("jobconf.jar")) {
      throw Refusal.unmodelled("LOT tasks other than MapReduce jobs");
    }
    JobConf conf = new JobConf(false);
    conf.addResource(
        Iterables.getOnlyElement(
            ResourceFiles.entries(lease.file(aliases.get("jobconf.jar")), "jobconf.xml")));
    return conf;
  }

  private Table table(TableInfo info) {
    return lease.table(Store.unqualified(info.getProjectName() + "." + info.getTableName()));
  }

  private static List<String> partition(Table table, TableInfo info, boolean whole) {
    return table.values(Table.parseSpec(info.getPartPath()), whole);
  }

  private void addInput(TableInfo info) {
    Table table = table(info);
    List<String> prefix = partition(table, info, false);
    Rows all = table.rows(prefix);
    if (!prefix.isEmpty() && all.parts.isEmpty()) {
      throw Refusal.missing("NoSuchPartition", "The input " + info);
    }
    int[] columns =
        info.getCols() == null
            ? IntStream.range(0, all.columns.size()).toArray()
            : Arrays.stream(info.getCols())
                .mapToInt(name -> Field.indexOf(all.columns, name))
                .toArray();
    Arrays.stream(columns).forEach(index -> JobRecords.checkType(all.columns.get(index)));
    all.parts.forEach(
        part ->
            plan.splits.add(
                new JobPlan.Split(
                    table.name,
                    info.getLabel(),
                    new Rows(all.columns, all.keys, List.of(part)),
                    columns)));
  }

  private void addOutput(TableInfo info, boolean overwrite, Path folder) {
    Table table = table(info);
    List<String> values = partition(table, info, true);
    table.columns().forEach(JobRecords::checkType);
    plan.outputs.add(
        new JobPlan.Output(
            info.getLabel(),
            table.columns(),
            folder.resolve("output" + commits.size()).toString()));
    commits.add(
        block ->
            store.change(
                table,
                List.of(block),
                changed -> {
                  changed.addPartition(values);
                  changed.write(values, List.of(block), overwrite);
                }));
  }

  private void addResource(String name) {
    Resource resource = store.resources.get(aliases.getOrDefault(name, name));
    if (resource.isTable()) {
      plan.tables.put(Resource.key(name), lease.rows(resource));
      return;
    }
    String file = lease.file(resource.name).toAbsolutePath().toString();
    plan.files.put(Resource.key(name), file);
    if (resource.type.equals("JAR")) {
      plan.jars.add(file);
    }
  }

  private void runChild(Path folder, int heapMegabytes) throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + Math.max(heapMegabytes, Runtime.getRuntime().maxMemory() >> 20) + "m",
                "-XX:+UseSerialGC",
                "-Dfile.encoding=UTF-8",
                "-Duser.language=en",
                "-Duser.country=US",
                "-cp",
                System.getProperty("java.class.path"),
                JobMain.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      int status = child.waitFor();
      if (!Files.exists(folder.resolve(COUNTERS))) {
        throw new Refusal(
            400,
            "ODPS-0123144",
            "The job failed - "
                + (Files.exists(folder.resolve(FAILURE))
                    ? Files.readString(folder.resolve(FAILURE))
                    : "its JVM ended with exit code " + status));
      }
    } finally {
      child.destroyForcibly();
    }
  }

  private void commit() throws IOException {
    List<Block> blocks = new ArrayList<>();
    for (JobPlan.Output output : plan.outputs) {
      try (BlockWriter writer = new BlockWriter(lease, output.columns);
          InputStream in = Files.newInputStream(Path.of(output.file))) {
        blocks.add(writer.receive(in));
      }
    }
    for (int i = 0; i < blocks.size(); i++) {
      commits.get(i).accept(blocks.get(i));
    }
  }
}
