package io.mcx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.stream.JsonWriter;
import io.mcx.client.McxException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.Locale;
import javax.annotation.Nullable;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * Results go to standard output; progress, notices and errors to standard error. Both are UTF-8.
 */
final class Console {
  final OutputStream out;
  final PrintStream err;
  /** Whether standard error is a terminal. */
  final boolean isTerminal;

  private final Writer text;
  private boolean quiet;
  @Nullable private JsonWriter json;
  private volatile boolean readerLeft;

  Console(OutputStream out, OutputStream err, boolean isTerminal) {
    this.out =
        new ProxyOutputStream(out) {
          @Override
          protected void handleIOException(IOException e) throws IOException {
            readerLeft = "Broken pipe".equals(e.getMessage());
            throw e;
          }
        };
    this.err = new PrintStream(err, true, UTF_8);
    this.isTerminal = isTerminal;
    text = new BufferedWriter(new OutputStreamWriter(this.out, UTF_8));
  }

  void configure(boolean isQuiet, boolean isJson) {
    quiet = isQuiet;
    if (isJson && json == null) {
      json = new JsonWriter(text);
      report(JsonWriter::beginObject);
    }
  }

  /** Whether the program that reads standard output, such as head, has closed it. */
  boolean hasLostReader() {
    return readerLeft;
  }

  boolean isQuiet() {
    return quiet;
  }

  boolean isJson() {
    return json != null;
  }

  /** A line of what was asked for. {@code --json} replaces it. */
  void result(String line) {
    if (json == null) {
      write(() -> text.append(line).append('\n'));
    }
  }

  /** A line about what was done. {@code --quiet} drops it too. */
  void summary(String line) {
    if (!quiet) {
      result(line);
    }
  }

  void notice(String line) {
    if (!quiet) {
      err.println(printable(line));
    }
  }

  /** Adds to the report, if there is one. */
  void report(JsonStep step) {
    JsonWriter writer = json;
    if (writer != null) {
      write(() -> step.addTo(writer));
    }
  }

  /** Adds a number, a string, or a list or map of those to the report. */
  void report(String name, Object value) {
    report(
        writer ->
            writer
                .name(name)
                .jsonValue(new GsonBuilder().disableHtmlEscaping().create().toJson(value)));
  }

  void flush() {
    write(text::flush);
  }

  /** Ends the report. */
  void finish(int status, @Nullable String error) {
    report(
        writer -> {
          writer.name("exitCode").value(status).name("error").value(error).endObject();
          text.append('\n');
        });
    flush();
  }

  /** Names and values come from files and tables, and must not steer the terminal. */
  static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    text.chars()
        .forEach(
            c ->
                shown.append(
                    c != '\n' && Character.isISOControl(c)
                        ? c == '\t'
                            ? "\\t"
                            : c == '\r' ? "\\r" : String.format(Locale.ROOT, "\\u%04x", c)
                        : Character.toString(c)));
    return shown.toString();
  }

  private static void write(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw McxException.cannot("write to standard output", e);
    }
  }

  /** Writes a part of the report. */
  interface JsonStep {
    void addTo(JsonWriter writer) throws IOException;
  }

  private interface Step {
    void run() throws IOException;
  }
}
