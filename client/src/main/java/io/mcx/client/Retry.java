package io.mcx.client;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.logging.Logger;

/** Repeats a request that was throttled, got a 5xx or got no reply. Nothing else is repeated. */
public final class Retry {
  private static final long FIRST_WAIT_MILLIS = 200;
  private static final long LONGEST_WAIT_MILLIS = 64_000;
  private static final int MAX_FAILURES = 7;

  /** Enough to outlast Tunnel's quotas, which are counted over five minutes. */
  private static final int MAX_THROTTLES = 15;

  private static final Logger LOG = Logger.getLogger("io.mcx");

  private int failures;
  private int throttles;

  public static <T> T call(Supplier<T> request) {
    Retry retry = new Retry();
    while (true) {
      try {
        return request.get();
      } catch (ServiceException e) {
        retry.waitOrThrow(e);
      }
    }
  }

  /** Returns after a pause if the request should be made again. */
  public void waitOrThrow(ServiceException failure) {
    boolean again =
        failure.isThrottled()
            ? ++throttles < MAX_THROTTLES
            : failure.isInconclusive() && ++failures < MAX_FAILURES;
    if (!again) {
      throw failure;
    }
    long wait = Math.min(LONGEST_WAIT_MILLIS, FIRST_WAIT_MILLIS << (failures + throttles - 1));
    LOG.info(failure.getMessage() + " Trying again in " + wait + " ms.");
    sleep(wait + ThreadLocalRandom.current().nextLong(wait / 4));
  }

  public static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw McxException.interrupted();
    }
  }
}
