package io.mcx.client.text;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Converts between instants and wall-clock seconds, remembering the last offset. For one thread.
 */
public final class ZoneOffsets {
  private static final long DAY = 86_400;

  private final ZoneRules rules;
  private long from;
  private long until;
  private int offset;

  public ZoneOffsets(ZoneId zone) {
    rules = zone.getRules();
  }

  /** The zone's offset at this instant, in seconds. */
  public int offsetAt(long epochSecond) {
    if (epochSecond < from || epochSecond >= until) {
      remember(epochSecond);
    }
    return offset;
  }

  /** The instant of a wall-clock time, with gaps and overlaps as {@code LocalDateTime.atZone}. */
  public long instantOf(long wallClockSecond) {
    long guess = wallClockSecond - offset;
    if (guess - 2 * DAY >= from && guess + 2 * DAY < until) {
      return guess;
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(wallClockSecond, 0, ZoneOffset.UTC);
    // In a gap or an overlap, this is the offset before the transition, which atZone also applies.
    long instant = time.toEpochSecond(rules.getOffset(time));
    offsetAt(instant);
    return instant;
  }

  private void remember(long epochSecond) {
    Instant instant = Instant.ofEpochSecond(epochSecond);
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusSeconds(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    from = previous == null ? Long.MIN_VALUE : previous.toEpochSecond();
    until = next == null ? Long.MAX_VALUE : next.toEpochSecond();
    offset = rules.getOffset(instant).getTotalSeconds();
  }
}
