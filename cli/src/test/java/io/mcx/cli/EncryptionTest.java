package io.mcx.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.ObjectArrays;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checked against the real gpg. */
class EncryptionTest extends ProjectFixture {
  private static final String PASSPHRASE = "口令 with spaces";
  private String plain;

  @BeforeEach
  void makeTable() {
    assumeTrue(
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getenv("PATH"))
            .anyMatch(place -> new File(place, "gpg").canExecute()),
        "gpg is not installed");
    mcx("upload", ids("a.parquet", 0, 30_000), "--table", "t").ok();
    plain = IntStream.range(0, 30_000).mapToObj(id -> id + "\n").collect(joining("", "id\n", ""));
  }

  @AfterEach
  void stopAgent() throws Exception {
    if (plain != null) {
      Run.process(
          new ProcessBuilder("gpgconf", "--homedir", folder.toString(), "--kill", "gpg-agent"));
    }
  }

  private Run gpg(String... arguments) throws Exception {
    return Run.process(
        new ProcessBuilder(
            ObjectArrays.concat(
                new String[] {
                  "gpg", "--homedir", folder.toString(), "--batch", "--pinentry-mode", "loopback"
                },
                arguments,
                String.class)));
  }

  @Test
  void gpgOpensAFileWithThePassphraseAndNoticesAChange() throws Exception {
    Path file = folder.resolve("t.tsv.gpg");
    mcx("export", "t", "--output", file).fails(2, "would not be encrypted");
    mcx("export", "t", "--output", file, "--encrypt").fails(2, "MCX_PASSPHRASE");
    environment.put("MCX_PASSPHRASE", PASSPHRASE);
    mcx("export", "t", "--output", file, "--encrypt").ok();
    String[] decrypt = {
      "--passphrase-file", file("passphrase", PASSPHRASE).toString(), "--decrypt", file.toString()
    };
    Run opened = gpg(decrypt).ok();
    assertThat(opened.out).isEqualTo(plain);
    assertThat(opened.err).contains("AES256");
    byte[] bytes = Files.readAllBytes(file);
    bytes[5_000] ^= 1;
    Files.write(file, bytes);
    assertThat(gpg(decrypt).status).isNotZero();
  }

  @Test
  void keyFilesThatWereJoinedGiveEveryRecipient() throws Exception {
    StringBuilder keys = new StringBuilder();
    for (String name : List.of("first", "second")) {
      gpg("--passphrase", "", "--quick-generate-key", name, "future-default").ok();
      keys.append(gpg("--armor", "--export", name).ok().out);
    }
    mcx("export", "t", "--output", folder + "/", "--encrypt-to", file("keys.asc", keys.toString()))
        .ok();
    assertThat(gpg("--decrypt", folder.resolve("t.tsv.gpg").toString()).ok().err)
        .contains("\"first\"", "\"second\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "future-default"})
  void gpgOpensAFileToItsKey(String algorithm) throws Exception {
    gpg("--passphrase", "", "--quick-generate-key", "partner", algorithm).ok();
    Path key =
        file("key.asc", "\uFEFF" + gpg("--armor", "--export").ok().out.replace("\n", "\r\n"));
    mcx("export", "t", "--output", folder + "/", "--encrypt-to", key).ok();
    assertThat(gpg("--decrypt", folder.resolve("t.tsv.gpg").toString()).ok().out).isEqualTo(plain);
    mcx("export", "t", "--output", folder + "/", "--encrypt-to", file("wrong.asc", "text"))
        .fails(2, "not an OpenPGP public key");
  }
}
