package io.mcx.local.store;

import static java.util.stream.Collectors.toList;

import com.google.gson.JsonObject;
import io.mcx.local.model.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Everything in the project's folder. One process has it open at a time. */
public final class Store {
  public static final String PROJECT = "mcx_local";
  public static final String ZONE_FLAG = "odps.sql.timezone";
  /** The file that marks a folder as a project, and holds its properties. */
  public static final String MARKER = "project.json";
  /** What else the store makes or cleans in its folder. */
  public static final List<String> NAMES =
      List.of("tables", "blocks", "scratch", "resources.json", "functions.json");

  public final Registry<Resource> resources;
  public final Registry<UserFunction> functions;
  private final Path folder;
  private final Map<String, String> properties = new TreeMap<>();
  private final NavigableMap<String, Table> tables = new TreeMap<>();
  private final Set<Lease> leases = new HashSet<>();

  public Store(Path folder) throws IOException {
    this.folder = folder;
    if (!Files.exists(folder.resolve(MARKER))) {
      JsonFiles.write(
          folder.resolve(MARKER), Map.of("properties", Map.of(ZONE_FLAG, "Asia/Shanghai")));
    }
    JsonFiles.read(folder.resolve(MARKER), JsonObject.class)
        .getAsJsonObject("properties")
        .entrySet()
        .forEach(property -> properties.put(property.getKey(), property.getValue().getAsString()));
    resources = new Registry<>(folder.resolve("resources.json"), "resource", Resource.class);
    functions = new Registry<>(folder.resolve("functions.json"), "function", UserFunction.class);
    for (Path file : list(Files.createDirectories(folder.resolve("tables")))) {
      if (file.toString().endsWith(".json")) {
        Table table = JsonFiles.read(file, Table.class);
        tables.put(table.name, table);
      } else if (file.toString().endsWith(".staged")) {
        Files.delete(file);
      }
    }
    Files.createDirectories(blocks());
    FileUtils.cleanDirectory(Files.createDirectories(folder.resolve("scratch")).toFile());
    sweepAll();
  }

  /** The table of {@code table} or {@code project.table}. */
  public static String unqualified(String name) {
    String table = name.toLowerCase(Locale.ROOT).replaceFirst("^" + PROJECT + "\\.", "");
    if (table.contains(".")) {
      throw Refusal.missing("NoSuchProject", "The project of " + name);
    }
    return table;
  }

  public Map<String, String> properties() {
    return Collections.unmodifiableMap(properties);
  }

  public Path blocks() {
    return folder.resolve("blocks");
  }

  /** A new folder, which is removed at the next start if its user leaves it. */
  public Path scratch() throws IOException {
    return Files.createTempDirectory(folder.resolve("scratch"), "");
  }

  public synchronized NavigableMap<String, Table> tables() {
    return new TreeMap<>(tables);
  }

  public synchronized boolean has(String name) {
    return tables.containsKey(name);
  }

  public synchronized Table table(String name) {
    Table table = tables.get(name.toLowerCase(Locale.ROOT));
    if (table == null) {
      throw Refusal.missing("NoSuchTable", "The table " + PROJECT + "." + name);
    }
    return table;
  }

  public void create(Table table, boolean mayExist) {
    table.files().forEach(file -> JsonFiles.force(blocks().resolve(file)));
    synchronized (this) {
      if (!has(table.name)) {
        save(table);
      } else if (!mayExist) {
        throw new Refusal(409, "ODPS-0130211", "The table " + table.name + " already exists.");
      }
    }
  }

  /** Applies all of an edit or none, unless the table was dropped since it was {@code seen}. */
  public void change(Table seen, Collection<Block> added, Consumer<Table> edit) {
    added.forEach(block -> JsonFiles.force(blocks().resolve(block.file)));
    synchronized (this) {
      Table copy = table(seen.name).copy();
      if (!copy.id.equals(seen.id)) {
        throw new Refusal(
            409, "TableModified", "The table " + seen.name + " was dropped meanwhile.");
      }
      edit.accept(copy);
      save(copy);
    }
  }

  private void save(Table table) {
    JsonFiles.write(manifest(table), table);
    tables.put(table.name, table);
  }

  public synchronized void drop(String name) {
    try {
      Files.delete(manifest(table(name)));
      tables.remove(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path manifest(Table table) {
    return folder.resolve("tables").resolve(table.name + ".json");
  }

  public synchronized Lease lease() {
    Lease lease = new Lease(this);
    leases.add(lease);
    return lease;
  }

  synchronized void release(Lease lease) {
    leases.remove(lease);
  }

  /** Ends every lease, then sweeps. For when the service has stopped. */
  public synchronized void sweepAll() throws IOException {
    leases.clear();
    resources.removeIf(resource -> resource.temporary);
    sweep();
  }

  /** Deletes the blocks that no table, resource or lease refers to. */
  public synchronized void sweep() throws IOException {
    // Listed first: a file is leased before it is made.
    List<Path> files = list(blocks());
    Set<String> used = new HashSet<>();
    leases.forEach(lease -> used.addAll(lease.files));
    tables.values().forEach(table -> table.files().forEach(used::add));
    resources.all().values().forEach(resource -> used.add(resource.source));
    for (Path file : files) {
      if (!used.contains(file.getFileName().toString())) {
        Files.deleteIfExists(file);
      }
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.collect(toList());
    }
  }
}
