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
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableName;
import io.mcx.export.destination.Staged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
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
  private final Map<String, Entry> entries = new TreeMap<>();
  private String salt = Long.toHexString(ThreadLocalRandom.current().nextLong());
  @Nullable private LockedFile lock;
  private boolean changed;
  private long savedAt = System.nanoTime();

  State(ExportOptions options, Output output) {
    this.output = output;
    file = options.state;
  }

  /** Waits for any other run on the same file, then reads it. */
  void open(MaxCompute project, ExportOptions options, Progress progress) {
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
          .forEach(
              entry ->
                  entries.put(
                      entry.getKey(),
                      new Entry(
                          entry.getValue().getAsJsonObject().get("number").getAsInt(),
                          entry.getValue().getAsJsonObject().get("exported").getAsString())));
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

  /** A masked partition is kept under a digest. */
  synchronized Entry entry(TableName table, Partition partition, boolean masked) {
    return entries.computeIfAbsent(
        table + "/" + (masked ? digest(salt + partition) : partition),
        key -> new Entry(entries.size() + 1, UNSETTLED));
  }

  synchronized void exported(Entry entry, String version) {
    entry.version = version;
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
    entries.forEach(
        (key, entry) -> {
          JsonObject json = new JsonObject();
          json.addProperty("number", entry.number);
          json.addProperty("exported", entry.version);
          partitions.add(key, json);
        });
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

  /** One partition, or one unpartitioned table. */
  static final class Entry {
    final int number;
    String version;

    Entry(int number, String version) {
      this.number = number;
      this.version = version;
    }
  }
}
