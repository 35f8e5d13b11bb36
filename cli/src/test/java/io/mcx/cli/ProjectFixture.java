package io.mcx.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Streams;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.mcx.local.LocalService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project of its own on a running local service. */
abstract class ProjectFixture {
  static final String FLAGS =
      "set odps.sql.type.system.odps2=true; set odps.sql.decimal.odps2=true; ";

  @TempDir Path folder;
  final Map<String, String> environment = new HashMap<>();
  LocalService service;
  Path config;

  @BeforeEach
  void startService() throws IOException {
    service = LocalService.serve(folder.resolve("project"), 0, () -> {});
    config = service.config();
    environment.put("HOME", folder.resolve("home").toString());
  }

  @AfterEach
  void stopService() throws IOException {
    service.close();
  }

  Run mcx(Object... arguments) {
    return Run.mcx(
        environment,
        ObjectArrays.concat(arguments, new Object[] {"--config", config}, Object.class));
  }

  /** The command as a process of its own, which can be killed. */
  ProcessBuilder process(String heap, Object... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                heap,
                "-XX:+UseSerialGC",
                "-jar",
                "cli/target/lib/mcx.jar",
                "--config",
                config.toString()));
    Arrays.stream(arguments).map(Object::toString).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().remove("MCX_HOME");
    builder.environment().putAll(environment);
    return builder;
  }

  /** The rows of the last statement, with cells between bars. */
  List<String> sql(String statements) {
    JsonObject last =
        Iterables.getLast(
                mcx("sql", FLAGS + statements, "--json").ok().json().getAsJsonArray("statements"))
            .getAsJsonObject();
    return Streams.stream(last.has("rows") ? last.getAsJsonArray("rows") : new JsonArray())
        .map(
            row ->
                Streams.stream(row.getAsJsonArray())
                    .map(cell -> cell.isJsonNull() ? "NULL" : cell.getAsString())
                    .collect(joining("|")))
        .collect(toList());
  }

  /** A Parquet file of one BIGINT column, {@code id}. */
  Path ids(String name, long from, long to) {
    return ParquetFiles.write(
        folder.resolve(name),
        "required int64 id;",
        (int) (to - from),
        (row, index) -> row.add("id", from + index));
  }

  Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  static List<String> filesIn(Path root) throws IOException {
    if (!Files.exists(root)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString())
          .sorted()
          .collect(toList());
    }
  }
}
