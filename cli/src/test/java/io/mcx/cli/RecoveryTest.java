package io.mcx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcx.loader.UploadOptions;
import io.mcx.local.http.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults and kills: no row is lost or doubled, and no partial file appears. */
class RecoveryTest extends ProjectFixture {
  private static final int PARTITIONS = 6;
  private static final int ROWS = 300;

  private Path data() {
    IntStream.range(0, PARTITIONS)
        .forEach(i -> ids("data/ds=" + i + "/a.parquet", i * ROWS, (i + 1) * ROWS));
    return folder.resolve("data");
  }

  private void assertEachRowOnce(String table) {
    assertThat(sql("select count(*), count(distinct id) from " + table))
        .containsExactly(PARTITIONS * ROWS + "|" + PARTITIONS * ROWS);
  }

  @ParameterizedTest
  @EnumSource(names = {"FAILED_BLOCK", "THROTTLED_BLOCK", "LOST_COMMIT", "LOST_COMMIT_REPLY"})
  void aPassingFaultIsOvercome(Fault fault) {
    service.faults().inject(fault, 1, 2);
    mcx("upload", data(), "--table", "t", "--mode", "append").ok();
    assertEachRowOnce("t");
  }

  @Test
  void anExpiredSessionCommitsNothing() {
    service.faults().inject(Fault.EXPIRED_SESSION, 3, 1);
    mcx("upload", data(), "--table", "t").fails(1, "Nothing was committed");
    assertThat(sql("select count(*) from t")).containsExactly("0");
  }

  /** Leaves three partitions committed, the last without the command knowing. */
  private void loseTrackOfACommit(String mode) {
    AtomicInteger commits = new AtomicInteger();
    service.faults().inject(Fault.LOST_COMMIT_REPLY, () -> commits.incrementAndGet() == 3);
    service.faults().inject(Fault.FORGOTTEN_SESSION, () -> commits.get() == 3);
    mcx("upload", data(), "--table", "t", "--mode", mode).fails(4, "Run the same command again");
    service.faults().clear();
  }

  @ParameterizedTest
  @ValueSource(strings = {"create", "append", "overwrite"})
  void anUnknownCommitIsSettledByTheSameCommand(String mode) {
    loseTrackOfACommit(mode);
    mcx("upload", folder.resolve("data"), "--table", "t", "--mode", mode).ok();
    assertEachRowOnce("t");
  }

  @Test
  void aChangedInputIsNotResumed() {
    loseTrackOfACommit("append");
    ids("data/ds=0/a.parquet", 0, 7);
    mcx("upload", folder.resolve("data"), "--table", "t", "--mode", "append").fails(3, "changed");
    assertThat(sql("select count(*) from t")).containsExactly("" + 3 * ROWS);
  }

  /** Runs a process with faults, and signals it at one of the service's occasions for a fault. */
  private int runAndKill(Random random, int occasions, Object... arguments) throws Exception {
    CompletableFuture<Process> started = new CompletableFuture<>();
    AtomicInteger left = new AtomicInteger(1 + random.nextInt(occasions));
    boolean gently = random.nextBoolean();
    for (Fault fault :
        List.of(
            Fault.FAILED_BLOCK, Fault.LOST_COMMIT, Fault.LOST_COMMIT_REPLY, Fault.CUT_DOWNLOAD)) {
      Random dice = new Random(random.nextLong());
      service
          .faults()
          .inject(
              fault,
              () -> {
                if (left.decrementAndGet() == 0) {
                  if (gently) {
                    started.join().destroy();
                  } else {
                    started.join().destroyForcibly();
                  }
                }
                return dice.nextInt(8) == 0;
              });
    }
    started.complete(
        process("-Xmx64m", arguments)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start());
    int status = started.get().waitFor();
    service.faults().clear();
    return status;
  }

  /** {@code -Dmcx.kills=100} makes 200 runs. */
  @Test
  @Timeout(3_600)
  void killedCommandsAreFinishedByRunningThemAgain() throws Exception {
    Path data = data();
    Random random = new Random(7);
    for (int run = 0; run < Integer.getInteger("mcx.kills", 6); run++) {
      Object[] upload = {
        "upload", data, "--table", "t" + run, "--mode", UploadOptions.Mode.values()[run % 3]
      };
      runAndKill(random, 3 * PARTITIONS, upload);
      if (!Files.readString(folder.resolve("log")).contains("Uploaded")
          || !filesIn(folder.resolve("home/.mcx/journals")).isEmpty()) {
        mcx(upload).ok();
      }
      assertEachRowOnce("t" + run);

      Path out = folder.resolve("out" + run);
      Object[] export = {
        "export", "t" + run, "--output", out + "/", "--incremental", folder.resolve("state" + run)
      };
      runAndKill(random, PARTITIONS, export);
      for (String name : filesIn(out)) {
        if (name.endsWith(".tsv")) {
          assertThat(Files.readAllLines(out.resolve(name))).hasSize(1 + ROWS);
        }
      }
      mcx(export).ok();
      assertThat(filesIn(out)).hasSize(PARTITIONS).allMatch(name -> name.endsWith(".tsv"));
    }
  }

  @Test
  void aKilledServiceOpensWithWholeCommitsOnly() throws Exception {
    service.close();
    Path rows = ids("a.parquet", 0, 1_000);
    AtomicInteger done = new AtomicInteger();
    for (int kills = 1; kills <= 3; kills++) {
      Process serve = process("-Xmx128m", "serve", "--local", folder.resolve("project")).start();
      assertThat(serve.getInputStream().read()).isEqualTo('h');
      environment.put("MCX_HOME", folder.resolve("home" + kills).toString());
      CountDownLatch first = new CountDownLatch(1);
      Thread uploads =
          new Thread(
              () -> {
                while (mcx("upload", rows, "--table", "t", "--mode", "append").status == 0) {
                  done.incrementAndGet();
                  first.countDown();
                }
                first.countDown();
              });
      uploads.start();
      first.await();
      Thread.sleep(37L * kills);
      serve.destroyForcibly().waitFor();
      uploads.interrupt();
      uploads.join();
    }
    startService();
    int count = Integer.parseInt(sql("select count(*) from t").get(0));
    assertThat(count % 1_000).isZero();
    assertThat(count / 1_000).isBetween(Math.max(3, done.get()), done.get() + 3);
  }
}
