package io.mcx.cli;

import io.mcx.loader.UploadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that inspect and upload share. */
final class InputOptions {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Parquet files, or folders of them.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--partition",
      paramLabel = "k=v,...",
      order = 10,
      description = "The partition, if key=value folders do not give it.")
  @Nullable
  String partition;

  @Option(
      names = "--rename",
      paramLabel = "old=new",
      order = 11,
      description = "Store a column under another name.")
  Map<String, String> renames = new LinkedHashMap<>();

  @Option(
      names = "--type",
      paramLabel = "column=TYPE",
      order = 12,
      description = "Store a column as another type, without loss.")
  Map<String, String> types = new LinkedHashMap<>();

  @Option(
      names = "--lifecycle",
      paramLabel = "DAYS",
      order = 13,
      description = "The lifecycle of a new table.")
  @Nullable
  Integer lifecycle;

  UploadOptions.Builder builder(String table) {
    UploadOptions.Builder builder = UploadOptions.builder(paths, table);
    Optional.ofNullable(partition).ifPresent(builder::partition);
    Optional.ofNullable(lifecycle).ifPresent(builder::lifecycle);
    renames.forEach((from, to) -> builder.rename(from, to.strip()));
    types.forEach(builder::type);
    return builder;
  }
}
