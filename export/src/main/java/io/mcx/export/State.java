package io.mcx.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.mcx.client.LockedFile;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.TextFiles;
import io.mcx.export.destination.Staged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.annotation.Nullable;

/**
 * Which version of each partition was exported. Without {@code --incremental}, it is not stored.
 */
final class State implements AutoCloseable {
  /** The version of a partition that may change again within the second in which it was read. */
  static final String UNSETTLED = "";

  private static final int VERSION = 1;
  private static final long NANOS_BETWEEN_SAVES = 1_000_000_000;

  private final Output output;
  private final Optional<Path> file;
  private final JsonObject export = new JsonObject();
  private final Map<String, String> exported = new TreeMap<>();
  /**
   * Unknown to whoever gets the files. It comes from the access key, and a state keeps it when that
   * changes.
   */
  private String salt = "";

  @Nullable private LockedFile lock;
  private boolean changed;
  private long savedAt = System.nanoTime();

  State(ExportOptions options, Output output) {
    this.output = output;
    file = options.state;
  }

  /** Waits for any other run on the same file, then reads it. */
  void open(MaxCompute project, ExportOptions options, Progress progress) {
    salt = digest("mcx masked names " + project.settings().credentials().secret());
    if (file.isEmpty()) {
      return;
    }
    Path path = file.get();
    export.addProperty("service", project.settings().serviceIdentity());
    export.addProperty(
        "tables",
        options.tables.stream()
            .map(table -> project.tableName(table).toString())
            .sorted()
            .collect(joining(",")));
    export.addProperty("destination", output.destination("*"));
    export.addProperty("columns", String.join(",", options.columns));
    export.addProperty("masks", options.masks.toString());
    export.addProperty("filter", options.where.map(where -> digest(where.command())).orElse(""));
    export.addProperty("zone", project.zone().getId());
    export.addProperty("exact", options.exact);
    try {
      lock =
          LockedFile.acquire(
              path.resolveSibling(path.getFileName() + ".lock"),
              () -> progress.notice("Waiting for another export that uses " + path + "."));
    } catch (IOException e) {
      throw McxException.cannot("lock the state " + path, e);
    }
    if (Files.exists(path)) {
      read(path, TextFiles.read(path));
    }
  }

  private void read(Path path, String text) {
    if (text.isBlank()) {
      return;
    }
    try {
      JsonObject stored = JsonParser.parseString(text).getAsJsonObject();
      ExportOptions.check(
          stored.get("version").getAsInt() == VERSION,
          "The state " + path + " is from a newer mcx. Use that version.");
      for (String key : export.keySet()) {
        ExportOptions.check(
            export.get(key).equals(stored.getAsJsonObject("export").get(key)),
            "The state "
                + path
                + " belongs to an export with "
                + key
                + " "
                + stored.getAsJsonObject("export").get(key)
                + ", not "
                + export.get(key)
                + ". Give each export its own state file.");
      }
      salt = stored.get("salt").getAsString();
      stored
          .getAsJsonObject("partitions")
          .entrySet()
          .forEach(entry -> exported.put(entry.getKey(), entry.getValue().getAsString()));
    } catch (McxException e) {
      throw e;
    } catch (RuntimeException e) {
      throw McxException.usage(
          path
              + " is not an export's state, or is damaged. Name another file, which exports everything again.");
    }
  }

  private static String digest(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }

  /** Stands for a masked partition value in names: always the same, but no way to the value. */
  String pseudonym(String value) {
    return "masked-" + digest(salt + value).substring(0, 16);
  }

  /** Whether this version of the partition, such as {@code p.t/ds=1}, was exported. */
  synchronized boolean has(String partition, String version) {
    return !version.equals(UNSETTLED) && version.equals(exported.get(partition));
  }

  synchronized void exported(String partition, String version) {
    exported.put(partition, version);
    changed = true;
    if (System.nanoTime() - savedAt > NANOS_BETWEEN_SAVES) {
      save();
    }
  }

  private synchronized void save() {
    if (file.isEmpty() || !changed) {
      return;
    }
    JsonObject partitions = new JsonObject();
    exported.forEach(partitions::addProperty);
    JsonObject stored = new JsonObject();
    stored.addProperty("version", VERSION);
    stored.add("export", export);
    stored.addProperty("salt", salt);
    stored.add("partitions", partitions);
    try (Staged staged = output.files.stage(file.get())) {
      staged.stream().write((stored + "\n").getBytes(UTF_8));
      staged.publish();
    } catch (IOException e) {
      throw McxException.cannot("write the state " + file.get(), e);
    }
    changed = false;
    savedAt = System.nanoTime();
  }

  @Override
  public void close() {
    try (LockedFile held = lock) {
      save();
    } catch (IOException e) {
      throw McxException.cannot("unlock the state", e);
    }
  }
}
