package io.mcx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** What one command printed and returned. */
final class Run {
  final int status;
  final String out;
  final String err;

  Run(int status, String out, String err) {
    this.status = status;
    this.out = out;
    this.err = err;
  }

  /** Runs mcx inside this JVM. */
  static Run mcx(Map<String, String> environment, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
    Locale locale = Locale.getDefault();
    if (words[0].matches("run|sql")) {
      // As Main does, for the SDK's resource calls. Upload and export must work without it.
      Locale.setDefault(Locale.ROOT);
    }
    int status = new Mcx(new Console(out, err, false), environment, Path.of("")).run(words);
    Locale.setDefault(locale);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Run process(ProcessBuilder command) throws IOException, InterruptedException {
    Path err = Files.createTempFile("mcx", ".err");
    try {
      Process process = command.redirectError(err.toFile()).start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Run(process.waitFor(), out, Files.readString(err));
    } finally {
      Files.delete(err);
    }
  }

  Run ok() {
    assertThat(status).as(err).isZero();
    return this;
  }

  /** Expects this exit code, and a message with these parts and no stack trace. */
  Run fails(int expected, String... parts) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(err).contains(parts).doesNotContain("\tat ", "Unexpected failure");
    return this;
  }

  JsonObject json() {
    return JsonParser.parseString(out).getAsJsonObject();
  }
}
