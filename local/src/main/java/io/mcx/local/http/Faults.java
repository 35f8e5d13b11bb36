package io.mcx.local.http;

import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** The faults that are switched on. */
public final class Faults {
  private final Map<Fault, BooleanSupplier> rules = new EnumMap<>(Fault.class);

  /** Lets {@code skip} occasions pass, then strikes {@code times} in a row. */
  public void inject(Fault fault, int skip, int times) {
    AtomicLong seen = new AtomicLong();
    inject(fault, () -> seen.incrementAndGet() > skip && seen.get() - skip <= times);
  }

  /** Asks at each occasion. */
  public synchronized void inject(Fault fault, BooleanSupplier strikes) {
    rules.put(fault, strikes);
  }

  public synchronized void clear() {
    rules.clear();
  }

  synchronized boolean strikes(Fault fault) {
    return rules.containsKey(fault) && rules.get(fault).getAsBoolean();
  }
}
