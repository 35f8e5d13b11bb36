package io.mcx.udf;

import static io.mcx.udf.FakeWorker.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.udf.UDFException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TableLookupTest {
  private static final String TABLE = "udf_test";

  private static TableLookup lookup(FakeWorker worker) {
    TableLookup function = new TableLookup();
    function.setup(worker);
    return function;
  }

  @Test
  void agreesWithAHashMap() {
    Random random = new Random(1);
    Map<Long, String> expected = new LinkedHashMap<>();
    while (expected.size() < 50_000) {
      expected.put(
          random.nextInt(100_000) - 50_000L,
          random.nextInt(9) == 0 ? null : "值" + new BigInteger(random.nextInt(900), random));
    }
    List<Long> keys = new ArrayList<>(expected.keySet());
    FakeWorker worker =
        new FakeWorker(keys.size(), i -> row(keys.get((int) i), expected.get(keys.get((int) i))));
    TableLookup byNumber = lookup(worker);
    TableLookup byText =
        lookup(
            new FakeWorker(
                keys.size(),
                i -> row("键" + keys.get((int) i), i, expected.get(keys.get((int) i)))));
    for (long key = -50_001; key < 50_001; key++) {
      assertThat(byNumber.evaluate(TABLE, key)).isEqualTo(expected.get(key));
      assertThat(byText.evaluate(TABLE, "键" + key, 3L)).isEqualTo(expected.get(key));
    }
    assertThat(worker.reads).isEqualTo(1);
    assertThat(worker.heartbeats).isPositive();
  }

  @Test
  void nullMatchesNothingAndKeysMatchAsText() {
    TableLookup function = lookup(FakeWorker.of(row(null, "none"), row(7L, "seven")));
    assertThat(function.evaluate(TABLE, (Long) null)).isNull();
    assertThat(function.evaluate(TABLE, "7")).isEqualTo("seven");
    assertThat(function.evaluate(TABLE, "007")).isNull();
  }

  @Test
  void errorsSayWhatToDo() {
    assertThatThrownBy(() -> lookup(FakeWorker.of(row("k", 1L), row("k", 2L))).evaluate(TABLE, "x"))
        .hasMessageContaining("duplicate key 'k'")
        .hasMessageContaining("table_matches");
    assertThatThrownBy(() -> lookup(FakeWorker.of(row(1L, "a"))).evaluate(TABLE, 1L, 3L))
        .hasMessageContaining("from 1 to 2");
    assertThatThrownBy(() -> lookup(FakeWorker.of(row(1L, "a"))).evaluate("other", 1L))
        .hasMessageContaining("`using` list");
  }

  @Test
  void matchesComeInTheTablesOrder() throws UDFException {
    TableMatches function = new TableMatches();
    List<Object> found = new ArrayList<>();
    function.setCollector(cells -> found.add(cells[0]));
    function.setup(new FakeWorker(30_000, i -> row(i % 10_000, "v" + i)));
    function.process(row(TABLE, 5L));
    function.process(row(TABLE, null));
    function.process(row(TABLE, 10_000L));
    assertThat(found).containsExactly("v5", "v10005", "v20005");
  }

  /** This module's tests run with -Xmx256m. */
  @Test
  void fiveMillionRowsFitTheHeapAndMoreAreRefusedBeforeItRunsOut() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256 << 20);
    assertThat(
            lookup(new FakeWorker(5_000_000, i -> row(i, "v" + (1_000_000_000_000_000_000L + i))))
                .evaluate(TABLE, 4_999_999L))
        .isEqualTo("v1000000000004999999");
    String wide = new String(new char[500]);
    assertThatThrownBy(
            () -> lookup(new FakeWorker(5_000_000, i -> row(i, wide))).evaluate(TABLE, 1L))
        .hasMessageContaining("odps.sql.udf.jvm.memory")
        .hasMessageContaining("MAPJOIN");
  }
}
