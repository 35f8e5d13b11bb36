package io.mcx.local.store;

import com.google.gson.JsonObject;
import io.mcx.local.model.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Named things of one kind, in one JSON file. */
public final class Registry<T> {
  private final Path file;
  private final String noun;
  private NavigableMap<String, T> entries = new TreeMap<>();

  Registry(Path file, String noun, Class<T> type) throws IOException {
    this.file = file;
    this.noun = noun;
    if (Files.exists(file)) {
      JsonFiles.read(file, JsonObject.class)
          .getAsJsonObject("entries")
          .entrySet()
          .forEach(
              entry ->
                  entries.put(entry.getKey(), JsonFiles.GSON.fromJson(entry.getValue(), type)));
    }
  }

  /** A snapshot, by lower-case name. */
  public synchronized NavigableMap<String, T> all() {
    return entries;
  }

  public T get(String name) {
    T entry = all().get(Resource.key(name));
    if (entry == null) {
      throw Refusal.missing("NoSuchObject", "The " + noun + " " + name);
    }
    return entry;
  }

  /** Replaces an entry that must exist, or adds one that must not. */
  public synchronized void put(String name, T entry, boolean exists) {
    if (!name.matches("[\\p{L}\\w][\\p{L}\\w.+@ -]{0,254}")) {
      throw Refusal.invalid("'" + name + "' is not a " + noun + " name.");
    }
    if (exists) {
      get(name);
    } else if (entries.containsKey(Resource.key(name))) {
      throw new Refusal(
          409,
          "ObjectAlreadyExists",
          "The " + noun + " " + name + " already exists. Add -f to replace it.");
    }
    change(copy -> copy.put(Resource.key(name), entry));
  }

  public synchronized void remove(String name) {
    get(name);
    change(copy -> copy.remove(Resource.key(name)));
  }

  synchronized void removeIf(Predicate<T> test) {
    if (entries.values().stream().anyMatch(test)) {
      change(copy -> copy.values().removeIf(test));
    }
  }

  private void change(Consumer<Map<String, T>> edit) {
    NavigableMap<String, T> copy = new TreeMap<>(entries);
    edit.accept(copy);
    JsonFiles.write(file, Map.of("entries", copy));
    entries = copy;
  }
}
