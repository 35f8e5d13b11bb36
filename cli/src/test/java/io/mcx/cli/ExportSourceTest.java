package io.mcx.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import com.google.common.hash.Hashing;
import com.google.gson.JsonParser;
import io.mcx.client.MaxCompute;
import io.mcx.client.SettingsReader;
import io.mcx.client.schema.TableName;
import io.mcx.client.tunnel.Compression;
import io.mcx.local.http.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportSourceTest extends ProjectFixture {
  private Path out;

  @BeforeEach
  void makeTable() {
    out = folder.resolve("out");
    sql(
        "create table p (id bigint) partitioned by (ds string, h bigint); insert into p partition (ds, h) values (1, '20220601', 9), (2, '20220601', 10), (3, '20220602', 0)");
  }

  private String export(Object... options) {
    return mcx(ObjectArrays.concat(
            new Object[] {"export", "p", "--output", "-"}, options, Object.class))
        .ok()
        .out
        .replace('\t', '|')
        .replace('\n', ' ');
  }

  @Test
  void partitionsColumnsFiltersAndLimitsNarrowATable() {
    assertThat(export()).isEqualTo("id|ds|h 1|20220601|9 2|20220601|10 3|20220602|0 ");
    assertThat(export("--after", "ds=20220601")).isEqualTo("id|ds|h 3|20220602|0 ");
    assertThat(export("--after", "ds=20220601,h=9", "--columns", "h")).isEqualTo("h 10 0 ");
    assertThat(
            export(
                "--partition",
                "ds=20220601",
                "--where",
                "id > 1 or id > 2 -- note",
                "--columns",
                "ds,id"))
        .isEqualTo("ds|id 20220601|2 ");
    assertThat(export("--limit", 2, "--columns", "id")).isEqualTo("id 1 2 ");
    assertThat(export("--after", "ds=20220602")).isEqualTo("id|ds|h ");
    mcx("export", "p", "--output", "-", "--partition", "ds=1").fails(3, "no partition ds=1");
  }

  @ParameterizedTest
  @EnumSource
  void rangesAreWrittenInOrderAndACutDownloadResumes(Compression compression) {
    mcx("upload", ids("a.parquet", 0, 60_000), "--table", "t").ok();
    service.faults().inject(Fault.CUT_DOWNLOAD, 1, 3);
    assertThat(
            mcx("export", "t", "--output", "-", "--threads", 5, "--compress", compression).ok().out)
        .isEqualTo(
            IntStream.range(0, 60_000).mapToObj(id -> id + "\n").collect(joining("", "id\n", "")));
  }

  @Test
  void aFailureLeavesTheOlderFileAndIsAudited() throws IOException {
    Path older = file("out/p.tsv", "older");
    service.faults().inject(Fault.EXPIRED_SESSION, 1, 1);
    mcx("export", "p", "--output", older).fails(1, "expired");
    service.faults().inject(Fault.REFUSED_UNLIMITED_READ, 0, 1);
    mcx("export", "p", "--output", older, "--where", "id <> 13812345678").fails(1, "10,000");
    mcx("export", "p", "--output", out.resolve("q.tsv"), "--mask", "nope=phone").fails(2, "'nope'");
    assertThat(filesIn(out)).containsExactly("p.tsv");
    assertThat(older).hasContent("older");
    mcx("export", "p", "--output", older, "--mask", "id=redact").ok();
    List<String> audit = Files.readAllLines(folder.resolve("home/.mcx/audit.jsonl"));
    assertThat(audit)
        .extracting(
            line -> JsonParser.parseString(line).getAsJsonObject().get("outcome").getAsString())
        .containsExactly("failed", "failed", "refused", "done");
    assertThat(audit.get(1)).doesNotContain("13812345678");
    assertThat(audit.get(3))
        .contains(
            "\"rows\":3",
            "\"id\":\"redact\"",
            Hashing.sha256().hashBytes(Files.readAllBytes(older)).toString());
  }

  @Test
  void rowsThatLeftThroughAStreamAreAuditedThoughItFailed() throws IOException {
    service.faults().inject(Fault.EXPIRED_SESSION, 1, 1);
    mcx("export", "p", "--output", "-", "--threads", 1).fails(1, "expired");
    assertThat(Files.readString(folder.resolve("home/.mcx/audit.jsonl")))
        .contains("\"rows\":1", "failed");
  }

  /** Version 1, written out by hand. Every later release must go on from it. */
  @Test
  void goesOnFromAStateOfVersion1() throws Exception {
    letTheSecondEnd();
    MaxCompute project = MaxCompute.connect(new SettingsReader(Map.of()).config(config).read());
    TableName table = project.tableName("p");
    String version =
        project.catalog().describe(table).incarnation()
            + "/"
            + project
                .catalog()
                .state(table, io.mcx.client.schema.Partition.parse("ds=20220602,h=0"))
                .orElseThrow()
                .modified();
    file(
        "state.json",
        ("{'version':1,'export':{'service':'"
                + project.settings().serviceIdentity()
                + "','tables':'mcx_local.p','destination':'"
                + out
                + "/*.tsv','columns':'','masks':'{}','filter':'','zone':'Asia/Shanghai','exact':false},"
                + "'salt':'s','partitions':{'mcx_local.p/ds=20220602/h=0':'"
                + version
                + "'}}")
            .replace('\'', '"'));
    incremental().ok();
    assertThat(filesIn(out)).containsExactly("p/ds=20220601/h=10.tsv", "p/ds=20220601/h=9.tsv");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsAClearFailure() {
    mcx("export", "p", "--output", "/dev/full", "--format", "tsv")
        .fails(1, "Cannot write /dev/full");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aBrokenPipeOtherThanStandardOutputIsAFailure() throws Exception {
    Path pipe = folder.resolve("pipe.tsv");
    Run.process(new ProcessBuilder("mkfifo", pipe.toString())).ok();
    Process reader = new ProcessBuilder("head", "-c", "1", pipe.toString()).start();
    mcx("export", "--query", "select repeat('x', 3000000)", "--output", pipe)
        .fails(1, "Cannot write");
    assertThat(reader.waitFor()).isZero();
  }

  @Test
  void oneMissingTableFailsTheCommandAndTheOthersFinish() throws IOException {
    sql("create table u as select 1 a");
    mcx("export", "p", "nope", "u", "--output", out + "/", "--format", "csv")
        .fails(3, "nope does not exist");
    assertThat(filesIn(out))
        .containsExactly(
            "p/ds=20220601/h=10.csv", "p/ds=20220601/h=9.csv", "p/ds=20220602/h=0.csv", "u.csv");
  }

  private Run incremental(Object... more) {
    return mcx(
        ObjectArrays.concat(
            new Object[] {
              "export",
              "p",
              "--output",
              out + "/",
              "--incremental",
              folder.resolve("state.json"),
              "--json"
            },
            more,
            Object.class));
  }

  private static void letTheSecondEnd() throws InterruptedException {
    Thread.sleep(2_100 - System.currentTimeMillis() % 1_000);
  }

  @Test
  void incrementalFindsLateAndRewrittenPartitions() throws Exception {
    incremental().ok();
    // Mostly within the second in which the run above read the partition's time.
    sql("insert overwrite table p partition (ds='20220602', h=0) values (4)");
    letTheSecondEnd();
    incremental().ok();
    assertThat(out.resolve("p/ds=20220602/h=0.tsv")).hasContent("id\tds\th\n4\t20220602\t0");
    assertThat(incremental().ok().json().getAsJsonArray("files")).isEmpty();
    sql("insert into p partition (ds, h) values (5, '20220101', 0), (6, '20220601', 9)");
    byte[] state = Files.readAllBytes(folder.resolve("state.json"));
    service.faults().inject(Fault.EXPIRED_SESSION, 0, 2);
    incremental().fails(1, "ds=20220101");
    assertThat(folder.resolve("state.json")).hasBinaryContent(state);
    assertThat(incremental().ok().json().get("rows").getAsInt()).isEqualTo(3);
    incremental("--mask", "id=redact").fails(2, "masks");
    incremental("--columns", "id").fails(2, "columns");
  }

  @Test
  void twoRunsAtOnceTakeTurns() throws Exception {
    letTheSecondEnd();
    CompletableFuture<Run> other =
        CompletableFuture.supplyAsync(this::incremental, task -> new Thread(task).start());
    assertThat(
            Stream.of(incremental(), other.get())
                .map(run -> run.ok().json().get("rows").getAsInt()))
        .containsExactlyInAnyOrder(0, 3);
  }

  @Test
  void aMaskedKeyIsInNoNameStateOrAudit() throws IOException {
    incremental("--mask", "ds=last4").ok();
    assertThat(filesIn(out)).hasSize(3).noneMatch(name -> name.contains("2022"));
    assertThat(
            Files.readString(folder.resolve("state.json"))
                + Files.readString(folder.resolve("home/.mcx/audit.jsonl")))
        .doesNotContain("2022060");
    List<String> names = filesIn(out);
    assertThat(out.resolve(Iterables.find(names, name -> name.endsWith("h=9.tsv"))))
        .hasContent("id\tds\th\n1\t****0601\t9");
    mcx("export", "p", "--output", out + "/", "--mask", "ds=last4", "--partition", "ds=20220602")
        .ok();
    assertThat(filesIn(out)).isEqualTo(names);
  }
}
