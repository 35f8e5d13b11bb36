package io.mcx.local.store;

import java.time.Instant;
import java.util.List;

/** A registered function. */
public final class UserFunction {
  public final String name;
  public final String className;
  public final List<String> resources;
  public final long created = Instant.now().getEpochSecond();

  public UserFunction(String name, String className, List<String> resources) {
    this.name = name;
    this.className = className;
    this.resources = List.copyOf(resources);
  }
}
