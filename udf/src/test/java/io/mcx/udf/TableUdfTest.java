package io.mcx.udf;

import static io.mcx.udf.FakeWorker.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.data.Binary;
import com.aliyun.odps.io.BooleanWritable;
import com.aliyun.odps.io.DoubleWritable;
import com.aliyun.odps.io.LongWritable;
import com.aliyun.odps.io.NullWritable;
import com.aliyun.odps.io.Text;
import java.math.BigDecimal;
import java.util.Date;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableUdfTest {
  private static String tuple(Object... cells) {
    TableUdf function = new TableUdf();
    function.setup(FakeWorker.of(cells));
    return function.evaluate();
  }

  @Test
  void givesEachRowOnceThenNull() {
    FakeWorker worker = FakeWorker.of(row(1L, "a"), row(4L, "c"));
    TableUdf function = new TableUdf();
    function.setup(worker);
    assertThat(Stream.generate(function::evaluate).limit(4))
        .containsExactly("(1, 'a')", "(4, 'c')", null, null);
    assertThat(worker.reads).isEqualTo(1);
  }

  /** The expected text is what Python 3's repr prints. */
  @Test
  void printsAsPython() {
    assertThat(tuple(1L)).isEqualTo("(1,)");
    assertThat(tuple(null, true, false)).isEqualTo("(None, True, False)");
    assertThat(tuple("it's", "\"'", "a\\b", "中文")).isEqualTo("(\"it's\", '\"\\'', 'a\\\\b', '中文')");
    assertThat(tuple("\t\n\u0001\u00a0\u200b")).isEqualTo("('\\t\\n\\x01\\xa0\\u200b',)");
    assertThat(tuple(1.0, 1e16, 1e15, 1e-5, 2e23, -0.0, Double.NaN, Double.NEGATIVE_INFINITY))
        .isEqualTo("(1.0, 1e+16, 1000000000000000.0, 1e-05, 2e+23, -0.0, nan, -inf)");
    assertThat(tuple(new BigDecimal("1.5"), new Binary(new byte[] {'a', -1})))
        .isEqualTo("(Decimal('1.5'), b'a\\xff')");
  }

  @Test
  void takesWritablesAndWritesTimesInTheProjectsZone() {
    assertThat(
            tuple(
                new LongWritable(4),
                new Text("c"),
                new DoubleWritable(0.5),
                new BooleanWritable(true),
                NullWritable.get()))
        .isEqualTo("(4, 'c', 0.5, True, None)");
    assertThat(tuple(new Date(0), new java.sql.Date(86_400_000)))
        .isEqualTo("('1970-01-01 08:00:00', '1970-01-02')");
  }
}
