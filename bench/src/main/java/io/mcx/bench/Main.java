package io.mcx.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * {@code bench/run [REGEX [SCALE]]}: runs the cases whose names match, and prints Markdown tables.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createTempDirectory("mcx-bench");
    Harness harness =
        new Harness(
            folder,
            arguments.length > 0 ? arguments[0] : "",
            arguments.length > 1 ? Double.parseDouble(arguments[1]) : 1);
    try (Sink sink = new Sink(folder)) {
      if (harness.wants("lookup")) {
        LookupBenchmark.run();
      }
      if (harness.wants("wordcount")) {
        WordCountCase.run(harness);
      }
      if (harness.wants("local")) {
        LocalCases.run(harness);
      }
      Harness.print("");
      new Transfers(harness, sink).run();
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
