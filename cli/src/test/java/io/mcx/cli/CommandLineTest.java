package io.mcx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcx.client.SettingsReader;
import io.mcx.local.LocalService;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest extends ProjectFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {"demo", "inspect", "upload", "export", "run", "sql", "serve", "completion"})
  void everyHelpHasExamples(String command) {
    assertThat(mcx(command, "--help").ok().out).contains("Example", "mcx " + command, "--local");
  }

  @Test
  void mistakesGetASuggestion() {
    mcx("upload", "a", "--table", "t", "--partiton", "a=1").fails(2, "Did you mean --partition?");
    mcx("uplaod").fails(2, "Did you mean upload?");
    assertThat(mcx("export", "t", "--json").json().get("exitCode").getAsInt()).isEqualTo(2);
    assertThat(mcx("completion").ok().out).contains("--encrypt-to");
  }

  @Test
  void wrongSettingsNameTheLikelyCauseAndNoSecret() throws IOException {
    Run.mcx(environment, "sql", "select 1").fails(2, "--local");
    mcx("sql", "select 1", "--project", "other").fails(2, "region");
    mcx("upload", "nope.parquet", "--table", "t").fails(2, "nope.parquet does not exist");
    mcx("upload", file("text.parquet", "a,b\n1,2\n3,4\n5,6\n"), "--table", "t")
        .fails(3, "text.parquet");
    config =
        file(
            "wrong.ini",
            Files.readString(config)
                .replaceAll("access_id=.*", "access_id=other")
                .replaceAll("access_key=.*", "access_key=TopSecret"));
    mcx("sql", "select 1").fails(2, "AccessKeyIdNotFound");
    assertThat(
            mcx("export", "t", "--output", "-", "--verbose").err
                + Files.readString(folder.resolve("home/.mcx/audit.jsonl")))
        .contains("refused")
        .doesNotContain("TopSecret");
    service.close();
    mcx("sql", "select 1").fails(1, "inside Alibaba Cloud");
  }

  @Test
  void aSecondCommandUsesARunningServiceOrWaitsItsTurn() throws Exception {
    Object[] select = {"--local", folder.resolve("project"), "sql", "select * from t"};
    sql("create table t as select 'shared' s");
    assertThat(Run.mcx(environment, select).ok().out).contains("shared");
    Run.mcx(environment, "serve", "--local", folder.resolve("project")).fails(1, "already served");
    service.close();
    service = LocalService.open(folder.resolve("project"), () -> {});
    CompletableFuture<Run> waiting =
        CompletableFuture.supplyAsync(() -> Run.mcx(environment, select));
    assertThatThrownBy(() -> waiting.get(500, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    service.close();
    assertThat(waiting.get().ok().out).contains("shared");
  }

  @Test
  void noChildProcessShowsTheSecret() throws Exception {
    String secret = new SettingsReader(Map.of()).config(config).read().credentials().secret();
    CompletableFuture<Run> job =
        CompletableFuture.supplyAsync(
            () ->
                mcx(
                    "run",
                    "sql/sample_tables.sql",
                    "sql/register.sql",
                    "sql/wordcount.sql",
                    "--verbose"));
    Set<String> lines = new HashSet<>();
    for (; !job.isDone(); Thread.sleep(20)) {
      ProcessHandle.current()
          .descendants()
          .forEach(child -> lines.add(child.info().commandLine().orElse("")));
    }
    assertThat(lines)
        .anyMatch(line -> line.contains("java"))
        .noneMatch(line -> line.contains(secret));
    assertThat(job.get().ok().out + job.get().err).doesNotContain(secret);
  }
}
