package io.mcx.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import io.mcx.client.McxException;
import io.mcx.client.Settings;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** One JSON line for each file or failure. It holds no values, so no error texts either. */
final class AuditLog implements AutoCloseable {
  private final Settings settings;
  private final ExportOptions options;
  private final OutputStream out;

  /** Opened first: an export that cannot be recorded does not start. */
  AuditLog(Settings settings, ExportOptions options) {
    this.settings = settings;
    this.options = options;
    try {
      Path folder = requireNonNull(options.audit.toAbsolutePath().getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      out = new FileOutputStream(options.audit.toFile(), true);
    } catch (IOException e) {
      throw unwritable(e).adding("Give --audit or MCX_HOME a place that can be written.");
    }
  }

  void published(ExportedFile file) {
    JsonObject line = line(file.source(), file.destination(), "done");
    line.addProperty("rows", file.rows());
    line.addProperty("bytes", file.bytes());
    line.addProperty("sha256", file.sha256());
    append(line);
  }

  /** An outcome without a file. Rows that went into a stream have left all the same. */
  void record(String source, String destination, String outcome, long rowsSent) {
    JsonObject line = line(source, destination, outcome);
    line.addProperty("rows", rowsSent);
    append(line);
  }

  private JsonObject line(String source, String destination, String outcome) {
    JsonObject masks = new JsonObject();
    options.masks.forEach((column, rule) -> masks.addProperty(column, rule.toString()));
    JsonObject line = new JsonObject();
    line.addProperty("version", 1);
    line.addProperty("time", Instant.now().toString());
    line.addProperty("user", System.getProperty("user.name"));
    line.addProperty("accessId", settings.credentials().id());
    line.addProperty("source", source);
    line.addProperty("destination", destination);
    line.addProperty("rows", 0);
    line.add("masks", masks);
    line.addProperty("encrypted", options.encrypts());
    line.add("sha256", JsonNull.INSTANCE);
    line.addProperty("outcome", outcome);
    return line;
  }

  /** In one write, so that the lines of several processes do not mix. */
  private void append(JsonObject line) {
    try {
      out.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private McxException unwritable(IOException cause) {
    return McxException.cannot("write the audit log " + options.audit, cause);
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }
}
