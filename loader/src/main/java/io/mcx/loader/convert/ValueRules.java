package io.mcx.loader.convert;

import java.time.ZoneId;

/** What the project says about values. */
public final class ValueRules {

  private final ZoneId zone;
  private final long maxFieldBytes;

  public ValueRules(ZoneId zone, long maxFieldBytes) {
    this.zone = zone;
    this.maxFieldBytes = maxFieldBytes;
  }

  ZoneId zone() {
    return zone;
  }

  long maxFieldBytes() {
    return maxFieldBytes;
  }
}
