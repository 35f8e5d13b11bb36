package io.mcx.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The process: its streams, its logging, and what a signal does. */
public final class Main {
  private static final long CLEANUP_SECONDS = 15;

  private Main() {}

  public static void main(String[] arguments) {
    JvmDefaults.apply(List.of(arguments).contains("--verbose"));
    CountDownLatch finished = new CountDownLatch(1);
    Thread command = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (finished.getCount() > 0) {
                    command.interrupt();
                    Uninterruptibles.awaitUninterruptibly(
                        finished, CLEANUP_SECONDS, TimeUnit.SECONDS);
                  }
                }));
    Console console =
        new Console(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("mcx.terminal"));
    // What users' functions print must not get into results.
    System.setOut(System.err);
    int status =
        new Mcx(console, System.getenv(), Path.of(System.getProperty("mcx.root", "")))
            .run(arguments);
    finished.countDown();
    System.exit(status);
  }
}
