package io.mcx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What mcx assumes of a service. With {@code -Dmcx.contract.config=FILE} it runs against the
 * project in that odps_config.ini, under unique names that it removes.
 */
class ContractTest extends ProjectFixture {
  private final String name = "mcx_contract_" + Long.toHexString(new Random().nextLong());

  @BeforeEach
  void chooseProject() {
    config = Path.of(System.getProperty("mcx.contract.config", config.toString()));
  }

  @AfterEach
  void removeNames() {
    sql(
        named(
            "drop function if exists @_lookup; drop function if exists @_matches; drop function if exists @_rows; drop resource @_dim; drop resource @.jar;"
                + "drop table if exists @; drop table if exists @_dim; drop table if exists @_out"));
  }

  private String named(String text) {
    return text.replace("@", name);
  }

  @Test
  void modesCreateAppendAndOverwrite() {
    Path file = ids("a.parquet", 0, 10);
    mcx("upload", file, "--table", name, "--lifecycle", 1).ok();
    mcx("upload", file, "--table", name).fails(3, "already has rows");
    mcx("upload", file, "--table", name, "--mode", "append").ok();
    mcx("upload", file, "--table", name, "--mode", "append").ok();
    assertThat(sql("select count(*) from " + name)).containsExactly("30");
    mcx("upload", ids("b.parquet", 7, 8), "--table", name, "--mode", "overwrite").ok();
    assertThat(sql("select id from " + name)).containsExactly("7");
  }

  @Test
  void timesAndNestedValuesSurviveUploadAndExport() {
    Path file =
        ParquetFiles.write(
            folder.resolve("a.parquet"),
            "required int64 t (TIMESTAMP(NANOS,true)); optional group a (LIST) { repeated group list { optional int64 element (TIMESTAMP(MILLIS,true)); } }",
            3,
            (row, i) -> {
              row.add("t", 1_654_084_800_000_000_123L);
              Group list = i > 0 ? row.addGroup("a") : null;
              if (i == 2) {
                list.addGroup(0).add(0, 1_654_089_255_000L);
                list.addGroup(0);
              }
            });
    mcx("upload", file, "--table", name, "--partition", "ds=2022-06-01", "--lifecycle", 1).ok();
    assertThat(mcx("export", name, "--output", "-", "--zone", "UTC").ok().out.lines())
        .containsExactly(
            "t\ta\tds",
            "2022-06-01 12:00:00.000000123\t\\N\t2022-06-01",
            "2022-06-01 12:00:00.000000123\t[]\t2022-06-01",
            "2022-06-01 12:00:00.000000123\t[\"2022-06-01T13:14:15+00:00\",null]\t2022-06-01");
  }

  @Test
  void aResultIsNeverCutAtTenThousandRows() {
    mcx("upload", ids("a.parquet", 0, 25_001), "--table", name, "--lifecycle", 1).ok();
    assertThat(mcx("export", name, "--where", "id > 0", "--output", "-").ok().out.lines())
        .hasSize(25_001);
    assertThat(
            mcx(
                    "export",
                    "--query",
                    "select id from " + name + " order by id desc",
                    "--output",
                    "-")
                .ok()
                .out)
        .startsWith("id\n25000\n24999\n")
        .endsWith("\n1\n0\n")
        .hasLineCount(25_002);
  }

  @Test
  void functionsSeeAWholeTableResource() {
    mcx("upload", ids("a.parquet", 0, 12_000), "--table", name, "--lifecycle", 1).ok();
    sql(
        named(
            "create table @_dim lifecycle 1 as select id * 2 as k, concat('v', cast(id as string)) as v from @; add jar resources/mcx-extensions.jar as @.jar; add table @_dim;"
                + "create function @_lookup as 'io.mcx.udf.TableLookup' using '@.jar,@_dim'; create function @_matches as 'io.mcx.udf.TableMatches' using '@.jar,@_dim';"
                + "create function @_rows as 'io.mcx.udf.TableUdf' using '@.jar'"));
    assertThat(
            sql(
                named(
                    "select count(@_lookup('@_dim', id)), max(@_lookup('@_dim', id + 12000)) from @")))
        .containsExactly("6000|v9999");
    assertThat(sql(named("select @_matches('@_dim', id) as (v) from @ where id in (8, 9)")))
        .containsExactly("v4");
    assertThat(mcx("sql", named("select @_rows('@_dim') from @")).err).contains("`using` list");
  }

  @Test
  void wordCountReadsEveryRowAndReplacesItsOutput() {
    mcx("upload", ids("a.parquet", 0, 12_000), "--table", name, "--lifecycle", 1).ok();
    sql(
        named(
            "create table @_dim lifecycle 1 as select id, case id % 4 when 0 then ' a b' when 1 then 'a \\\\N' when 2 then '' end as line from @;"
                + "create table @_out lifecycle 1 as select 'old' as word, 1L as cnt; add jar resources/mcx-extensions.jar as @.jar;"
                + "jar -resources @.jar -classpath resources/mcx-extensions.jar io.mcx.wordcount.WordCount @_dim @_out --columns line"));
    assertThat(sql(named("select * from @_out")))
        .containsExactlyInAnyOrder("a|6000", "b|3000", "\\N|3000");
  }
}
