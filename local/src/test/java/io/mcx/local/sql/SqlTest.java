package io.mcx.local.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Expected values come from MaxCompute's documents. The cases are in two tables beside this class.
 */
class SqlTest {
  private static final Map<String, String> ODPS2 =
      Map.of(Session.TYPES_FLAG, "true", Session.DECIMAL_FLAG, "true");
  private Store store;

  @BeforeEach
  void makeTables(@TempDir Path folder) throws IOException {
    store = new Store(folder);
    run(
        "create table t as select * from values (1L, 'a', 10.5), (2L, 'b', null), (2L, '北', 1.5), (null, null, 3.0) v (k, s, d)");
    run("create table u as select * from values (2L, 'two'), (3L, 'three') v (k, name)");
  }

  private String run(String sql) {
    return run(sql, ODPS2);
  }

  /** Cells between commas, and rows between semicolons. */
  private String run(String sql, Map<String, String> flags) {
    try (Lease lease = store.lease()) {
      SqlTask task = new SqlTask(store, lease, flags);
      return task.run(sql)
          .map(task::text)
          .orElse("")
          .lines()
          .skip(1)
          .collect(joining("; "))
          .replace("\"", "")
          .replace("\\N", "NULL");
    }
  }

  private static Stream<Arguments> cases(String file) throws IOException {
    try (InputStream in = SqlTest.class.getResourceAsStream(file)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .map(line -> Arguments.of((Object[]) line.split(" +==> ?", -1)));
    }
  }

  static Stream<Arguments> answers() throws IOException {
    return cases("answers.txt");
  }

  static Stream<Arguments> refusals() throws IOException {
    return cases("refusals.txt");
  }

  @ParameterizedTest
  @MethodSource("answers")
  void answersAsMaxComputeDoes(String sql, String rows) {
    assertThat(run(sql)).as(sql).isEqualTo(rows);
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void refusesByName(String sql, String reason) {
    assertThatThrownBy(() -> run(sql), sql)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(reason);
  }

  @Test
  void newTypesNeedTheirFlagsAndIntMeansBigintWithout() {
    assertThatThrownBy(() -> run("create table a (x array<float>)", Map.of()))
        .hasMessageContaining(Session.TYPES_FLAG);
    assertThatThrownBy(
            () -> run("create table a (x decimal(10,2))", Map.of(Session.TYPES_FLAG, "true")))
        .hasMessageContaining(Session.DECIMAL_FLAG);
    run("create table a (x int, y decimal)", Map.of());
    assertThat(store.table("a").columns())
        .extracting(column -> Types.name(column.type))
        .containsExactly("bigint", "decimal");
  }

  @Test
  void insertFillsStaticAndDynamicPartitionsAndOverwritesOnlyThose() {
    run("create table p (a bigint, b array<bigint>) partitioned by (ds string, h bigint)");
    run("insert into p partition (ds='1', h=1) values (1, array(1, null)), (2, null)");
    run("insert into table p partition (ds='2', h) (a) select k, k from u");
    run("insert overwrite table p partition (ds, h) select 9, array(), '2', 3");
    run("alter table p add columns (c string)");
    assertThat(run("select * from p"))
        .isEqualTo("1,[1, null],NULL,1,1; 2,NULL,NULL,1,1; 2,NULL,NULL,2,2; 9,[],NULL,2,3");
    run("alter table p drop partition (ds='2')");
    assertThat(run("select count(*), max(ds) from p")).isEqualTo("2,1");
  }

  @Test
  void aFailedInsertChangesNothing() {
    assertThatThrownBy(() -> run("insert overwrite table u select cast(s as bigint), s from t"))
        .hasMessageContaining("'a'");
    assertThat(run("select name from u")).isEqualTo("two; three");
  }

  @Test
  void largeInputsAreJoinedAndSortedOnDisk() {
    run(
        "create table big as select a * 400 + b as id, repeat('x', 40) as pad from values "
            + numbers()
            + " x (a) cross join values "
            + numbers()
            + " y (b)");
    assertThat(
            run(
                "select count(*), sum(l.id) from big l join big r on l.id = r.id + 0 and l.id = r.id"))
        .isEqualTo("160000,12799920000");
    assertThat(run("select id from big order by id desc limit 2 offset 100000"))
        .isEqualTo("59999; 59998");
  }

  private static String numbers() {
    return IntStream.range(0, 400).mapToObj(i -> "(" + i + ")").collect(joining(","));
  }
}
