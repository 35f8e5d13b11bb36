package io.mcx.local.store;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.mcx.local.model.Field;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The folder's JSON files. Field names are the stored format, so a rename needs a migration. */
public final class JsonFiles {
  public static final int VERSION = 1;
  public static final Gson GSON =
      new GsonBuilder()
          .disableHtmlEscaping()
          .registerTypeAdapter(
              Field.class, (JsonSerializer<Field>) (field, type, context) -> field.toJson())
          .registerTypeAdapter(
              Field.class,
              (JsonDeserializer<Field>)
                  (json, type, context) -> Field.fromJson(json.getAsJsonObject()))
          .create();

  private JsonFiles() {}

  public static <T> T read(Path file, Class<T> type) throws IOException {
    try {
      JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      if (!new JsonPrimitive(VERSION).equals(json.get("version"))) {
        throw new IOException(
            file
                + " has the format version "
                + json.get("version")
                + ", and this mcx reads "
                + VERSION
                + ". Use a newer mcx");
      }
      return GSON.fromJson(json, type);
    } catch (JsonParseException | IllegalStateException e) {
      throw new IOException(file + " is damaged. Restore it, or move it away", e);
    }
  }

  public static void write(Path file, Object value) {
    JsonObject json = GSON.toJsonTree(value).getAsJsonObject();
    json.addProperty("version", VERSION);
    replace(file, json + "\n");
  }

  /** Replaces a file in one step, with one that only its owner can read. */
  public static void replace(Path file, String text) {
    try {
      Path staged = Files.createTempFile(file.getParent(), ".", ".staged");
      try {
        Files.writeString(staged, text);
        force(staged);
        Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(staged);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void force(Path file) {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.getFD().sync();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
