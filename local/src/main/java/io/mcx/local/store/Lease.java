package io.mcx.local.store;

import io.mcx.local.model.Refusal;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps files from the sweep while a session, a query or a job needs them. */
public final class Lease implements AutoCloseable {
  private static final Pattern TABLE_RESOURCE =
      Pattern.compile("(?i)([\\w.]+)(?: partition ?\\((.*)\\))?");
  private final Store store;
  final Set<String> files = ConcurrentHashMap.newKeySet();

  Lease(Store store) {
    this.store = store;
  }

  /** A path among the blocks that nothing uses yet. */
  public Path newFile() {
    String name = UUID.randomUUID().toString();
    files.add(name);
    return store.blocks().resolve(name);
  }

  /** The table as it is now. */
  public Table table(String name) {
    synchronized (store) {
      Table table = store.table(name);
      table.files().forEach(files::add);
      return table;
    }
  }

  /** The content of a resource that is a file. */
  public Path file(String resourceName) {
    synchronized (store) {
      Resource resource = store.resources.get(resourceName);
      if (resource.isTable()) {
        throw Refusal.invalid("The resource " + resourceName + " is a table, not a file.");
      }
      files.add(resource.source);
      return store.blocks().resolve(resource.source);
    }
  }

  /** The rows of a table resource, without partition keys. */
  public Rows rows(Resource resource) {
    Matcher source = TABLE_RESOURCE.matcher(resource.source);
    if (!resource.isTable() || !source.matches()) {
      throw Refusal.invalid("The resource " + resource.name + " is not a table.");
    }
    Table table = table(Store.unqualified(source.group(1)));
    List<String> prefix =
        table.values(Table.parseSpec(Objects.toString(source.group(2), "")), false);
    if (!prefix.isEmpty() && prefix.size() == table.keys.size()) {
      table.part(prefix);
    }
    return new Rows(table.columns(), List.of(), table.rows(prefix).parts);
  }

  public RowCursor read(Rows rows) {
    return new RowCursor(store.blocks(), rows, 0, true);
  }

  @Override
  public void close() {
    store.release(this);
  }
}
