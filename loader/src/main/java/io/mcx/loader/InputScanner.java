package io.mcx.loader;

import static java.util.stream.Collectors.toList;

import io.mcx.client.McxException;
import io.mcx.client.schema.Partition;
import io.mcx.loader.parquet.FileSchema;
import io.mcx.loader.parquet.ParquetFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.parquet.format.SchemaElement;

/** Finds the files under the given paths, with their partitions, and reads their footers. */
final class InputScanner {
  private static final Set<String> TABLE_FORMAT_LOGS = Set.of("_delta_log", ".hoodie");

  private final UploadOptions options;
  private final Map<Path, Partition> found = new LinkedHashMap<>();
  private final Set<Path> seen = new HashSet<>();
  private final List<Path> skipped = new ArrayList<>();

  InputScanner(UploadOptions options) {
    this.options = options;
  }

  /** Names that start with {@code _} or {@code .}, and files that were given twice. */
  List<Path> skipped() {
    return skipped;
  }

  List<InputFile> scan() {
    for (Path path : options.paths) {
      if (!Files.exists(path)) {
        throw McxException.usage(
            path + " does not exist. Give a Parquet file, or a folder of them.");
      }
      // A shell turns data/ds=* into several paths, whose keys must not be lost.
      boolean ownKeys =
          options.partition.isNone() && (Files.isDirectory(path) || options.paths.size() > 1);
      Path folder = Files.isDirectory(path) ? path : path.getParent();
      visit(path, ownKeys ? trailingKeys(folder) : options.partition, Set.of());
    }
    if (found.isEmpty()) {
      throw McxException.refused(
          "There are no files in " + options.paths + ". Names that start with _ or . are skipped.");
    }
    Map<List<SchemaElement>, FileSchema> schemas = new HashMap<>();
    List<InputFile> files = new ArrayList<>();
    for (Map.Entry<Path, Partition> file : found.entrySet()) {
      files.add(new InputFile(ParquetFile.open(file.getKey(), schemas), file.getValue()));
    }
    return files;
  }

  private static Partition trailingKeys(@Nullable Path folder) {
    return folder == null || !PartitionFolders.isKey(folder)
        ? Partition.NONE
        : PartitionFolders.add(trailingKeys(folder.getParent()), folder);
  }

  private void visit(Path path, Partition partition, Set<Path> ancestors) {
    if (!Files.isDirectory(path)) {
      if (!Files.isRegularFile(path)) {
        throw McxException.refused(
            path + " is a broken link, a pipe or a device. Parquet needs a regular file.");
      } else if (seen.add(path.toAbsolutePath().normalize())) {
        found.put(path, partition);
      } else {
        skipped.add(path);
      }
      return;
    }
    try (Stream<Path> listing = Files.list(path)) {
      Set<Path> above = new HashSet<>(ancestors);
      if (!above.add(path.toRealPath())) {
        throw McxException.refused(path + " links to a folder that contains it. Remove the link.");
      }
      for (Path entry : listing.sorted().collect(toList())) {
        String name = entry.getFileName().toString();
        if (TABLE_FORMAT_LOGS.contains(name)) {
          throw McxException.refused(
              path
                  + " is a Delta Lake or Hudi table (it has "
                  + name
                  + "), whose files include deleted rows. Write its current rows as plain Parquet, or name the files.");
        } else if (name.startsWith("_") || name.startsWith(".")) {
          skipped.add(entry);
        } else {
          boolean isKey = Files.isDirectory(entry) && PartitionFolders.isKey(entry);
          visit(entry, isKey ? PartitionFolders.add(partition, entry) : partition, above);
        }
      }
    } catch (IOException e) {
      throw McxException.cannot("read " + path, e);
    }
  }
}
