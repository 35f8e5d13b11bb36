package io.mcx.client;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the text files that users write. */
public final class TextFiles {
  private static final long MAX_BYTES = 64 << 20;

  private TextFiles() {}

  /** UTF-8, without a byte-order mark, and with line feeds for line ends. */
  public static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw McxException.usage(file + " is larger than 64 MB. Check that it is the right file.");
      }
      String text = Files.readString(file).replace("\r\n", "\n").replace('\r', '\n');
      if (text.indexOf(0) >= 0) {
        throw new CharacterCodingException();
      }
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (IOException e) {
      throw McxException.usage(McxException.cannot("read " + file, e).getMessage());
    }
  }
}
