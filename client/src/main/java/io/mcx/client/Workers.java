package io.mcx.client;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.logging.Logger;

/** A pool of daemon threads. Closing it interrupts what still runs, and does not wait. */
public final class Workers implements AutoCloseable {
  public static final int MAX_THREADS = 256;

  private final ExecutorService pool;

  public Workers(int threads) {
    pool =
        Executors.newFixedThreadPool(
            threads,
            task -> {
              Thread thread = new Thread(task, "mcx-worker");
              thread.setDaemon(true);
              return thread;
            });
  }

  /** As many threads as there are cores, up to eight, and as fit in two thirds of the heap. */
  public static int defaultCount(long bytesPerThread) {
    Runtime runtime = Runtime.getRuntime();
    long fitting = runtime.maxMemory() / 3 * 2 / bytesPerThread;
    return (int) Math.max(1, Math.min(fitting, Math.min(8, runtime.availableProcessors())));
  }

  /** Checks a user's thread count. */
  public static int checkCount(int threads) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw McxException.usage(
          "--threads must be from 1 to " + MAX_THREADS + ", not " + threads + ".");
    }
    return threads;
  }

  public <T> Future<T> submit(Callable<T> task) {
    return pool.submit(task);
  }

  /** The results in the order of the items, or the first failure as soon as it happens. */
  public <T, R> List<R> map(List<T> items, Function<T, R> work) {
    CompletionService<R> finished = new ExecutorCompletionService<>(pool);
    List<Future<R>> futures = new ArrayList<>();
    for (T item : items) {
      futures.add(finished.submit(() -> work.apply(item)));
    }
    try {
      for (int i = 0; i < items.size(); i++) {
        await(finished.take());
      }
    } catch (InterruptedException e) {
      throw McxException.interrupted();
    }
    List<R> results = new ArrayList<>();
    for (Future<R> future : futures) {
      results.add(await(future));
    }
    return results;
  }

  public static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw McxException.interrupted();
    } catch (ExecutionException e) {
      throw McxException.of(requireNonNull(e.getCause()));
    }
  }

  /** Lets a long loop end when its pool is closed. */
  public static void checkInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw McxException.interrupted();
    }
  }

  /** As {@link #close}, and gives what still runs some seconds to clean up. */
  public void closeAndWait() {
    close();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(pool, Duration.ofSeconds(10))) {
      Logger.getLogger("io.mcx").warning("A worker did not stop in time.");
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
