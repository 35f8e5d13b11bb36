package io.mcx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ScriptTest extends ProjectFixture {
  private static final String WORD_COUNT =
      "jar -resources mcx-extensions.jar -classpath resources/mcx-extensions.jar io.mcx.wordcount.WordCount ";

  private Path userJar() throws IOException {
    Path jar = folder.resolve("user.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> type : UserCode.class.getNestMembers()) {
        String name = type.getName().replace('.', '/') + ".class";
        out.putNextEntry(new ZipEntry(name));
        Files.copy(Path.of("cli/target/test-classes", name), out);
      }
    }
    sql("add jar " + jar);
    return jar;
  }

  @Test
  void theShippedScriptsRunTwiceAndUnregisterKeepsTables() {
    mcx("run", "sql/sample_tables.sql", "sql/register.sql").ok();
    assertThat(mcx("run", "sql/sample_tables.sql", "sql/register.sql", "sql/query.sql").ok().out)
        .containsSubsequence("(1, 'a')", "(2, 'b')", "(4, 'c')", "(5, 'd')", "NULL", "a***@x.com");
    assertThat(sql("select t from (select table_udf() t from table_test) x where t is not null"))
        .hasSize(4);
    mcx("run", "sql/unregister.sql", "sql/unregister.sql").ok();
    assertThat(sql("list functions")).isEmpty();
    assertThat(sql("list resources")).isEmpty();
    assertThat(sql("show tables")).hasSize(4);
  }

  @Test
  void aScriptAsPeopleSaveItStopsAtItsFirstFailure() throws IOException {
    Path script =
        file(
            "s.sql",
            "\uFEFF-- 注释;\r\nSeLeCt '北京;' AS city, 1 n;\r\n\r\nselect nope;\r\ncreate table late (a string)");
    assertThat(mcx("run", script).fails(3, "s.sql, line 4", "nope").out)
        .contains("+-------+---+\n| city  | n |\n+-------+---+\n| 北京; | 1 |\n");
    assertThat(mcx("run", script, "--json").json().get("error").getAsString()).contains("line 4");
    assertThat(sql("show tables")).isEmpty();
  }

  @Test
  void anyUsersFunctionsRunFromTheirJarAlone() throws IOException {
    userJar();
    sql(
        "create function twice as 'io.mcx.cli.UserCode$Twice' using 'user.jar'; create function total as 'io.mcx.cli.UserCode$Total' using 'user.jar'; create function hidden as 'io.mcx.udf.MaskText' using 'user.jar'");
    assertThat(sql("select twice(21), twice('a', 'b', 'c')"))
        .containsExactly("42|[\"a\",\"a\",\"b+c\"]");
    assertThat(sql("select total(n) as (a, b) from values (1), (2) t (n)"))
        .containsExactly("3|total");
    mcx("sql", "select hidden('redact', 'x')").fails(3, "cannot be loaded");
    mcx("sql", "select twice(null)").fails(1, "twice", "NullPointerException");
  }

  @Test
  void valuesCrossAJobUnchangedAndAFailedJobChangesNothing() throws IOException {
    String copy =
        "jar -resources user.jar -classpath " + userJar() + " io.mcx.cli.UserCode$Copy a b";
    sql(
        "create table a as select * from values (' x ', 1.5), ('\\\\N', null), ('', 2.0), (null, 3.0), ('a,\"\\n北', 4.0) v (s, d); create table b like a;"
            + copy);
    List<String> rows = List.of(" x |1.5", "\\N|NULL", "|2.0", "NULL|3.0", "a,\"\n北|4.0");
    assertThat(sql("select * from b")).isEqualTo(rows);
    Run failed = mcx("sql", "insert into a values ('boom', 0);" + copy);
    assertThat(failed.status).isEqualTo(1);
    assertThat(failed.out).contains("bad row 6");
    assertThat(sql("select * from b")).isEqualTo(rows);
  }

  @Test
  void wordCountRefusesWrongTablesBeforeSubmitting() {
    mcx("run", "sql/sample_tables.sql", "sql/register.sql").ok();
    sql("create table nested (a array<string>)");
    Map.of(
            "wc_out wc_out",
            "is the input",
            "nope wc_out",
            "does not exist",
            "wc_in table_test",
            "(word STRING, cnt BIGINT)",
            "nested wc_out",
            "cannot read")
        .forEach(
            (tables, reason) ->
                assertThat(mcx("sql", WORD_COUNT + tables).fails(3, "exit code 3").out)
                    .contains(reason, "No job was submitted"));
  }

  @Test
  void wordCountTakesPartitions() {
    sql(
        "add jar resources/mcx-extensions.jar; create table i (s string) partitioned by (ds string); create table o (word string, cnt bigint) partitioned by (ds string);"
            + "insert into i partition (ds) values ('a a', '1'), ('b', '2');"
            + WORD_COUNT
            + "i/ds=1 o/ds=9");
    assertThat(sql("select * from o")).containsExactly("a|2|9");
  }
}
