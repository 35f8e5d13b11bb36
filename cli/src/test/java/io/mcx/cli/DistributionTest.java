package io.mcx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class DistributionTest {
  @Test
  void runsThroughALinkUnderAPathWithSpacesAndChinese(@TempDir Path folder) throws Exception {
    // The shell makes the names, so that this JVM's locale plays no part.
    Files.writeString(
        folder.resolve("trial.sh"),
        String.join(
            "\n",
            "set -e",
            "place='工具 dir'",
            "trap 'rm -rf \"$place\"' EXIT",
            "mkdir \"$place\"",
            "tar -xzf \"$1\"/mcx-*.tar.gz -C \"$place\"",
            "ln -s \"$place\"/mcx-*/mcx link",
            "./link --version",
            "./link demo --local \"$place/项目\"",
            "./link demo --local \"$place/项目\" --quiet",
            "./link export pairec_kuairand_train --output - --local \"$place/项目\" | head -c 7",
            "ls cache/mcx"));
    ProcessBuilder trial =
        new ProcessBuilder("sh", "trial.sh", Path.of("cli/target").toAbsolutePath().toString())
            .directory(folder.toFile());
    trial
        .environment()
        .putAll(
            Map.of(
                "LC_ALL",
                "C",
                "MCX_HOME",
                "home",
                "XDG_CACHE_HOME",
                folder.resolve("cache").toString(),
                // The archive is then mapped read-only every time, which is when a bad class in it
                // crashes.
                "JAVA_OPTS",
                "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0"
                    + " -Duser.language=tr -Duser.country=TR -Duser.timezone=America/Los_Angeles"));
    Run run = Run.process(trial).ok();
    assertThat(run.err).isEmpty();
    assertThat(run.out)
        .containsPattern("^mcx \\d+\\.\\d+")
        .containsSubsequence(
            "1,257 rows",
            "(5, 'd')",
            "| 你好       | 2   |",
            "pairec_kuairand_train.tsv",
            "user_id",
            ".jsa");
  }
}
