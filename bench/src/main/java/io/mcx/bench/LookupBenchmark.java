package io.mcx.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.aliyun.odps.udf.local.LocalExecutionContext;
import io.mcx.udf.TableLookup;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** {@code table_lookup} beside the usual {@code HashMap<Object, Object[]>}, at a million rows. */
@State(Scope.Thread)
@Fork(
    value = 1,
    jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class LookupBenchmark {
  private static final int ROWS = 1_000_000;

  @Param({"BIGINT", "STRING"})
  public String keys = "";

  @Param({"table_lookup", "HashMap"})
  public String cache = "";

  /**
   * Back to back, the processor overlaps lookups. A worker's other work between rows prevents that.
   */
  @Param({"back to back", "one at a time"})
  public String pace = "";

  private boolean waits;
  private int last;
  private final Map<Object, Object[]> usual = new HashMap<>();
  private final TableLookup ours = new TableLookup();
  private final SplittableRandom random = new SplittableRandom(1);
  private final byte[] keyText = "user-00000000".getBytes(UTF_8);
  private boolean integers;
  private boolean isOurs;

  @Setup
  public void load() {
    integers = keys.equals("BIGINT");
    waits = pace.equals("one at a time");
    isOurs = cache.equals("table_lookup");
    Iterable<Object[]> rows =
        () ->
            IntStream.range(0, ROWS)
                .mapToObj(i -> new Object[] {key(i), "v" + (1_000_000_000_000_000_000L + i)})
                .iterator();
    if (isOurs) {
      ours.setup(
          new LocalExecutionContext() {
            @Override
            public Iterable<Object[]> readResourceTable(String name) {
              return rows;
            }

            @Override
            public void claimAlive() {}
          });
    } else {
      rows.forEach(row -> usual.put(row[0], row));
    }
    lookUp();
  }

  /** A new object each time, as a worker makes for each row. */
  private Object key(int row) {
    if (integers) {
      return row * 2_654_435_761L;
    }
    for (int at = keyText.length - 1, rest = row; at > 4; at--, rest /= 10) {
      keyText[at] = (byte) ('0' + rest % 10);
    }
    return new String(keyText, UTF_8);
  }

  /** Reads the result's last character, as a worker reads all of it. */
  @Benchmark
  public int lookUp() {
    int row = random.nextInt(ROWS);
    Object key = key(waits ? row ^ (last & 1) : row);
    Object found =
        !isOurs
            ? requireNonNull(usual.get(key))[1]
            : integers ? ours.evaluate("t", (Long) key) : ours.evaluate("t", (String) key);
    last = ((String) requireNonNull(found)).charAt(19);
    return last;
  }

  static void run() throws RunnerException {
    Harness.print("\n| Keys | Cache | Pace | Lookups a second | Heap |\n|---|---|---|---|---|");
    for (RunResult result :
        new Runner(
                new OptionsBuilder()
                    .include("LookupBenchmark")
                    .verbosity(VerboseMode.SILENT)
                    .shouldFailOnError(true)
                    .build())
            .run()) {
      LookupBenchmark loaded = new LookupBenchmark();
      loaded.keys = result.getParams().getParam("keys");
      loaded.cache = result.getParams().getParam("cache");
      long before = usedHeap();
      loaded.load();
      Harness.print(
          "| %2$s | %3$s | %4$s | %5$.1f million | %1$d MB |",
          (usedHeap() - before) >> 20,
          loaded.keys,
          loaded.cache,
          result.getParams().getParam("pace"),
          result.getPrimaryResult().getScore() / 1e6);
    }
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
