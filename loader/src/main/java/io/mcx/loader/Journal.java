package io.mcx.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.mcx.client.LockedFile;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The record of a load's commits, which lets the same command finish it after a kill. It is JSON
 * lines: a header, then a line before and a line after each commit. It also keeps two runs of one
 * command apart, and is removed when the load is complete.
 */
final class Journal implements AutoCloseable {
  private static final int VERSION = 1;

  private final Path path;
  private final LockedFile lock;
  private final JsonObject header = new JsonObject();
  private final List<JsonObject> earlier = new ArrayList<>();

  Journal(MaxCompute project, UploadOptions options, TableName table, Progress progress) {
    StringBuilder command =
        new StringBuilder(
            project.settings().serviceIdentity() + "\n" + table + "\n" + options.partition);
    options.paths.stream()
        .map(given -> given.toAbsolutePath().normalize())
        .sorted()
        .forEach(given -> command.append('\n').append(given));
    path =
        options.home.resolve("journals").resolve(table.table() + "-" + digest(command) + ".jsonl");
    try {
      lock =
          LockedFile.acquire(
              path,
              () -> progress.notice("Waiting for another upload of the same files to this table."));
    } catch (IOException e) {
      throw McxException.cannot("write the journal " + path, e)
          .adding("Set MCX_HOME to a folder that can be written.");
    }
    header.addProperty("version", VERSION);
  }

  Path path() {
    return path;
  }

  /** Reads what an earlier run left, and notes what this one is about to load. */
  void load(UploadPlan plan, ZoneId zone) {
    StringBuilder input =
        new StringBuilder(
            zone
                + " "
                + new TreeMap<>(plan.options().renames)
                + new TreeMap<>(plan.options().types));
    plan.files().stream()
        .map(
            file -> file.parquet.path().toAbsolutePath().normalize() + " " + file.parquet.version())
        .sorted()
        .forEach(file -> input.append('\n').append(file));
    header.addProperty("input", digest(input));
    try {
      byte[] bytes = new byte[(int) lock.file().length()];
      lock.file().readFully(bytes);
      // A line without its end was cut off by a crash, before the commit that it announces.
      int whole = new String(bytes, ISO_8859_1).lastIndexOf('\n') + 1;
      lock.file().setLength(whole);
      new String(bytes, 0, whole, UTF_8)
          .lines()
          .forEach(line -> earlier.add(JsonParser.parseString(line).getAsJsonObject()));
      if (!earlier.isEmpty() && earlier.get(0).get("version").getAsInt() != VERSION) {
        throw McxException.usage(
            "The journal " + path + " is from a newer mcx. Finish the load with that version.");
      }
    } catch (IOException e) {
      throw McxException.cannot("read the journal " + path, e);
    } catch (JsonParseException | IllegalStateException e) {
      throw McxException.refused(
          "The journal " + path + " is damaged. See which rows the table has, then delete it.");
    }
  }

  boolean inputChanged() {
    return !earlier.isEmpty() && !header.get("input").equals(earlier.get(0).get("input"));
  }

  /** The partitions that were committed to this incarnation of the table. */
  Set<String> committed(String table) {
    Set<String> committed = new HashSet<>();
    for (JsonObject line : earlier) {
      if (line.has("committed") && line.get("table").getAsString().equals(table)) {
        committed.add(line.get("committed").getAsString());
      }
    }
    return committed;
  }

  /** The partition and the session of a commit that was begun, and whose end was not seen. */
  Optional<Map.Entry<String, String>> doubtful(String table) {
    JsonObject last = earlier.isEmpty() ? header : earlier.get(earlier.size() - 1);
    return last.has("committing") && last.get("table").getAsString().equals(table)
        ? Optional.of(
            Map.entry(last.get("committing").getAsString(), last.get("session").getAsString()))
        : Optional.empty();
  }

  /** Forgets the earlier run. */
  void restart() {
    clear();
    append(header, false);
  }

  /** On disk before the commit is sent. */
  void committing(String table, Partition partition, String session) {
    JsonObject line = entry("committing", table, partition);
    line.addProperty("session", session);
    append(line, true);
  }

  void committed(String table, Partition partition) {
    append(entry("committed", table, partition), false);
  }

  void discarded(String table, Partition partition) {
    append(entry("discarded", table, partition), false);
  }

  void clear() {
    try {
      lock.file().setLength(0);
    } catch (IOException e) {
      throw McxException.cannot("write the journal " + path, e);
    }
  }

  private static JsonObject entry(String event, String table, Partition partition) {
    JsonObject line = new JsonObject();
    line.addProperty(event, partition.toString());
    line.addProperty("table", table);
    return line;
  }

  private void append(JsonObject line, boolean durable) {
    try {
      lock.file().write((line + "\n").getBytes(UTF_8));
      if (durable) {
        lock.file().getFD().sync();
      }
    } catch (IOException e) {
      throw McxException.cannot("write the journal " + path, e);
    }
  }

  private static String digest(CharSequence text) {
    return UUID.nameUUIDFromBytes(text.toString().getBytes(UTF_8)).toString();
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw McxException.cannot("remove the journal " + path, e);
    }
  }
}
