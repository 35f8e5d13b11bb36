package io.mcx.wordcount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.aliyun.odps.counter.Counters;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.bridge.WritableRecord;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WordMapperTest {
  private static Record record(String schema) {
    return new WritableRecord(SchemaUtils.fromString(schema));
  }

  private static void map(String schema, Stream<Object[]> rows, BiConsumer<String, Long> out)
      throws IOException {
    Counters counters = new Counters();
    Mapper.TaskContext context =
        (Mapper.TaskContext)
            Proxy.newProxyInstance(
                WordMapperTest.class.getClassLoader(),
                new Class<?>[] {Mapper.TaskContext.class},
                (proxy, method, arguments) -> {
                  switch (method.getName()) {
                    case "getJobConf":
                      return new JobConf(false);
                    case "createMapOutputKeyRecord":
                      return record("word:STRING");
                    case "createMapOutputValueRecord":
                      return record("cnt:BIGINT");
                    case "getCounter":
                      return counters.findCounter((String) arguments[0], (String) arguments[1]);
                    case "write":
                      out.accept(
                          ((Record) arguments[0]).getString(0),
                          ((Record) arguments[1]).getBigint(0));
                      return null;
                    default:
                      return null;
                  }
                });
    WordMapper mapper = new WordMapper();
    Record reused = record(schema);
    mapper.setup(context);
    for (Iterator<Object[]> all = rows.iterator(); all.hasNext(); ) {
      reused.set(all.next());
      mapper.map(1, reused, context);
    }
    mapper.cleanup(context);
  }

  @Test
  void splitsAtUnicodeWhiteSpaceAndSkipsNullAndEmptyWords() throws IOException {
    Map<String, Long> counts = new TreeMap<>();
    map(
        "s:STRING,n:BIGINT",
        Stream.of(" a b", "a", "", null, "你好\u3000A\u00a0a\t\u2028你好")
            .map(text -> new Object[] {text, text == null ? 7L : null}),
        counts::put);
    assertThat(counts)
        .containsOnly(
            entry("a", 3L), entry("b", 1L), entry("A", 1L), entry("你好", 2L), entry("7", 1L));
  }

  /** This module's tests run with -Xmx256m. */
  @Test
  void countsTenMillionDistinctWordsInBoundedMemory() throws IOException {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256 << 20);
    BitSet seen = new BitSet();
    long[] totals = new long[2];
    map(
        "s:STRING",
        IntStream.range(0, 10_000_000).mapToObj(i -> new Object[] {i + " the"}),
        (word, count) -> {
          totals[word.equals("the") ? 0 : 1] += count;
          seen.set(word.equals("the") ? 0 : Integer.parseInt(word));
        });
    assertThat(totals).containsExactly(10_000_000, 10_000_000);
    assertThat(seen.cardinality()).isEqualTo(10_000_000);
  }
}
