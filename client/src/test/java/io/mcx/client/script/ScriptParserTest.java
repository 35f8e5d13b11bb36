package io.mcx.client.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcx.client.McxException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScriptParserTest {
  private static final String SCRIPT =
      "-- 注释; one\nSELECT 'a;b', \"c\\\";\" /* ; */ FROM `t;`;\n# it's; two\n\njar -classpath x.jar Main in out --columns a;;select 2 -- last";

  @Test
  void splitsOnlyOutsideQuotesAndComments() {
    List<Statement> statements = ScriptParser.parse("s.sql", SCRIPT);
    assertThat(statements)
        .extracting(Statement::command)
        .containsExactly(
            "SELECT 'a;b', \"c\\\";\" FROM `t;`",
            "jar -classpath x.jar Main in out --columns a",
            "select 2");
    assertThat(statements)
        .extracting(Statement::place)
        .containsExactly("s.sql, line 2", "s.sql, line 5", "s.sql, line 5");
    assertThat(statements.get(0).outline()).isEqualTo("SELECT ?, ? FROM `t;`");
  }

  @Test
  void aStatementThatInsertsIsNoQuery() {
    assertThat(
            ScriptParser.parse(
                "s",
                "(select 'insert into'); with a as (select 1) insert into t select * from a; drop table t"))
        .extracting(Statement::isQuery)
        .containsExactly(true, false, false);
  }

  @Test
  void aMutatedScriptIsSplitOrRefusedWithItsLine() {
    Random random = new Random(2);
    int refused = 0;
    for (int run = 0; run < 5_000; run++) {
      StringBuilder script = new StringBuilder(SCRIPT);
      random
          .ints(3, 0, SCRIPT.length())
          .forEach(at -> script.setCharAt(at, "'\"`\\;-/*#\n\0".charAt(random.nextInt(11))));
      try {
        assertThat(ScriptParser.parse("s", script.toString()))
            .allMatch(statement -> !statement.sql().isEmpty());
      } catch (McxException e) {
        assertThat(e).hasMessageMatching("s, line \\d+: .* never closed.*");
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 4_999);
  }
}
