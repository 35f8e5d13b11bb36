package io.mcx.local.http;

import io.mcx.local.store.Lease;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Sessions and instances, which last a day and hold their files until then. */
final class Expiring<T> {
  private static final Duration LIFE = Duration.ofHours(24);
  private final Map<String, Map.Entry<T, Lease>> entries = new ConcurrentHashMap<>();

  /** An id that starts with its time, so that its age is known after a restart too. */
  static String newId() {
    return System.currentTimeMillis()
        + "g"
        + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  static boolean isYounger(String id, Duration age) {
    return id.matches("\\d{13}g\\p{XDigit}+")
        && System.currentTimeMillis() - Long.parseLong(id.substring(0, 13)) < age.toMillis();
  }

  void put(String id, T value, Lease lease) {
    entries.put(id, Map.entry(value, lease));
  }

  Optional<T> find(String id) {
    return Optional.ofNullable(entries.get(id)).map(Map.Entry::getKey);
  }

  void remove(String id) {
    Optional.ofNullable(entries.remove(id)).ifPresent(entry -> entry.getValue().close());
  }

  void expire() {
    entries.keySet().stream().filter(id -> !isYounger(id, LIFE)).forEach(this::remove);
  }
}
