package io.mcx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UploadTest extends ProjectFixture {
  private Path one(String fields, Consumer<Group> filler) {
    return ParquetFiles.write(
        folder.resolve("one.parquet"), fields, 1, (row, index) -> filler.accept(row));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 10_000})
  void everyRowArrivesOnce(int rows) {
    assertThat(
            mcx("upload", ids("a.parquet", 0, rows), "--table", "t", "--threads", 10, "--json")
                .ok()
                .json()
                .get("rows")
                .getAsInt())
        .isEqualTo(rows);
    assertThat(sql("select count(*), count(distinct id) from t"))
        .containsExactly(rows + "|" + rows);
  }

  @Test
  void unsignedNumbersDecimalsAndTimesKeepTheirValues() {
    Path file =
        one(
            "required int32 a (INTEGER(8,false)); required int32 b (INTEGER(32,false)); required int64 c (INTEGER(64,false)); required int32 d (DECIMAL(9,2)); required int32 e (DATE);"
                + "required int64 f (TIMESTAMP(MILLIS,true)); required int64 g (TIMESTAMP(NANOS,false)); required int64 h (TIME(MICROS,false)); required int96 i;",
            row ->
                row.append("a", 255)
                    .append("b", -1)
                    .append("c", -1L)
                    .append("d", -5)
                    .append("e", 19_144)
                    .append("f", 0L)
                    .append("g", 1_654_084_800_000_000_123L)
                    .append("h", 47_655_000_001L)
                    .append("i", new NanoTime(2_440_588, 1)));
    assertThat(mcx("inspect", file).ok().out)
        .contains(
            "set odps.sql.type.system.odps2=true;",
            "set odps.sql.decimal.odps2=true;",
            "`c` DECIMAL(20,0)");
    mcx("upload", file, "--table", "t").ok();
    assertThat(sql("select * from t"))
        .containsExactly(
            "255|4294967295|18446744073709551615|-0.05|2022-06-01|1970-01-01 08:00:00|2022-06-01 12:00:00.000000123|13:14:15.000001|1970-01-01 08:00:00.000000001");
  }

  @Test
  void aZonelessTimeIsReadInTheGivenZone() {
    // 2011-03-28 03:59:27, which Istanbul's clocks skipped.
    mcx(
            "upload",
            one(
                "required int64 t (TIMESTAMP(MILLIS,false));",
                row -> row.add("t", 1_301_284_767_000L)),
            "--table",
            "t",
            "--zone",
            "UTC")
        .ok();
    assertThat(sql("select unix_timestamp(t) from t")).containsExactly("1301284767");
  }

  @Test
  void aValueThatDoesNotFitIsNamedAndNothingIsCommitted() {
    Path file =
        ParquetFiles.write(
            folder.resolve("a.parquet"),
            "repeated int64 n;",
            900,
            (row, i) -> row.append("n", 1L).append("n", i == 811 ? Long.MIN_VALUE : 1));
    mcx("inspect", file, "--check").fails(3, "a.parquet, row 812, n[1]");
    mcx("upload", file, "--table", "t")
        .fails(3, "a.parquet, row 812, n[1]", "Nothing was committed", "empty table");
    assertThat(sql("select count(*) from t")).containsExactly("0");
  }

  @Test
  void namesAreMendedAndCollisionsRefused() {
    Function<List<String>, Path> named =
        names ->
            ParquetFiles.write(
                folder.resolve("n.parquet"),
                new MessageType(
                    "m",
                    Lists.transform(
                        names,
                        name -> Types.optional(PrimitiveType.PrimitiveTypeName.INT64).named(name))),
                1,
                (row, i) -> {},
                writer -> {});
    assertThat(
            mcx(
                    "upload",
                    named.apply(
                        List.of(
                            "User ID", "__index_level_0__", "2022", "order", "城市", "a`); drop")),
                    "--table",
                    "t")
                .ok()
                .err)
        .contains("user_id");
    assertThat(sql("desc t"))
        .extracting(line -> line.split("\\|")[0])
        .containsExactly("user_id", "index_level_0", "c_2022", "order", "城市", "a_drop");
    mcx("upload", named.apply(List.of("User ID", "user_id")), "--table", "u").fails(3, "--rename");
    mcx("upload", folder.resolve("n.parquet"), "--table", "u", "--rename", "User ID=other").ok();
  }

  @Test
  void columnsMatchByNameAndConvertOnlyWithoutLoss() {
    sql("create table t (s datetime, N decimal(10,2), absent string)");
    mcx("upload", one("required binary s (STRING);", row -> row.add("s", "2022")), "--table", "t")
        .fails(3, "DATETIME", "string");
    Path file =
        one(
            "required double extra; required int32 n;",
            row -> row.append("extra", 1.5).append("n", 7));
    mcx("upload", file, "--table", "t").fails(3, "--add-columns");
    assertThat(mcx("upload", file, "--table", "t", "--add-columns", "--dry-run").ok().out)
        .contains("ADD COLUMNS");
    assertThat(sql("desc t")).hasSize(3);
    mcx("upload", file, "--table", "t", "--add-columns", "--type", "extra=STRING").ok();
    assertThat(sql("select s, n, absent, extra || '' from t"))
        .containsExactly("NULL|7.00|NULL|1.5");
  }

  @Test
  void foldersBecomePartitionsAndOverwriteReplacesOnlyItsOwn() throws IOException {
    ids("data/pt=2022-06-01 00%3A00/a.parquet", 0, 1);
    ids("data/pt=a+b/a.parquet", 1, 2);
    ids("data/pt=__HIVE_DEFAULT_PARTITION__/a.parquet", 2, 3);
    for (String ignored : List.of("_SUCCESS", "pt=a+b/.a.parquet.crc", "_temporary/0/part")) {
      file("data/" + ignored, "x");
    }
    mcx("upload", folder.resolve("data"), "--table", "t").ok();
    for (String partition : List.of("pt=a+b", "pt=new", "pt=new")) {
      mcx(
              "upload",
              ids("b.parquet", 9, 10),
              "--table",
              "t",
              "--partition",
              partition,
              "--mode",
              "overwrite")
          .ok();
    }
    assertThat(sql("select pt, id from t"))
        .containsExactlyInAnyOrder(
            "2022-06-01 00:00|0", "a+b|9", "__HIVE_DEFAULT_PARTITION__|2", "new|9");
    ids("data/pt=a%2Fb/a.parquet", 0, 1);
    mcx("upload", folder.resolve("data"), "--table", "u").fails(3, "'a/b'");
  }

  @Test
  void aTruncatedPartStopsTheLoadBeforeAnythingIsMade() throws IOException {
    Files.write(
        ids("data/b.parquet", 0, 1),
        Arrays.copyOf(Files.readAllBytes(ids("data/a.parquet", 0, 100)), 300));
    mcx("upload", folder.resolve("data"), "--table", "t").fails(3, "b.parquet");
    assertThat(sql("show tables")).isEmpty();
  }

  @Test
  void foldersThatWouldLoadWrongRowsAreRefused() throws IOException {
    ids("data/ds=007/a.parquet", 0, 1);
    sql("create table t (id bigint) partitioned by (ds bigint)");
    mcx("upload", folder.resolve("data"), "--table", "t").fails(3, "'007'", "leading zeros");
    file("data/_delta_log/0.json", "{}");
    mcx("upload", folder.resolve("data"), "--table", "u").fails(3, "Delta Lake");
  }

  @Test
  void smallFilesArePackedIntoFewBlocks() throws IOException {
    Path first = ids("data/0.parquet", 0, 5);
    for (int i = 1; i < 2_000; i++) {
      Files.copy(first, first.resolveSibling(i + ".parquet"));
    }
    mcx("upload", folder.resolve("data"), "--table", "t", "--threads", 4).ok();
    assertThat(sql("select count(*) from t")).containsExactly("10000");
    assertThat(filesIn(folder.resolve("project/blocks")).size()).isLessThan(8);
  }

  @Test
  void aRowGroupLargerThanTheHeapLoads() throws Exception {
    Path file =
        ParquetFiles.write(
            folder.resolve("big.parquet"),
            "required binary s (STRING);",
            100_000,
            (row, i) -> row.add("s", i + "x".repeat(1_000)),
            writer -> writer.withRowGroupSize(1L << 30));
    Run.process(process("-Xmx48m", "upload", file, "--table", "t", "--threads", 2)).ok();
    assertThat(sql("select count(*) from t")).containsExactly("100000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"isVirtualView\":true|a view",
        "\"isExternal\":true|an external table",
        "\"Reserved\":\"{\\\"ClusterType\\\":\\\"hash\\\"}\"|a clustered table"
      })
  void aTargetThatTunnelCannotWriteIsRefused(String property, String reason) throws IOException {
    List<String> methods = new CopyOnWriteArrayList<>();
    HttpServer fake = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    fake.createContext(
        "/",
        exchange -> {
          methods.add(exchange.getRequestMethod());
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(
                  ("<Table><Schema>{\"columns\":[{\"name\":\"id\",\"type\":\"bigint\"}],"
                          + property
                          + "}</Schema></Table>")
                      .getBytes(UTF_8));
          exchange.close();
        });
    fake.start();
    try {
      mcx(
              "upload",
              ids("a.parquet", 0, 1),
              "--table",
              "t",
              "--mode",
              "overwrite",
              "--endpoint",
              "http://127.0.0.1:" + fake.getAddress().getPort())
          .fails(3, reason);
      assertThat(methods).containsOnly("GET");
    } finally {
      fake.stop(0);
    }
  }
}
