package io.mcx.loader.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.mcx.client.schema.Column;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes legal MaxCompute names of whatever a file calls its columns. */
public final class Names {
  private static final int MAX_BYTES = 128;
  private static final Pattern LEGAL = Pattern.compile("[a-z\\p{IsHan}][a-z0-9_\\p{IsHan}]*");
  private static final Pattern ILLEGAL_RUN = Pattern.compile("[^a-z0-9_\\p{IsHan}]+");

  private Names() {}

  public static boolean isLegal(String name) {
    return name.getBytes(UTF_8).length <= MAX_BYTES
        && LEGAL.matcher(name.toLowerCase(Locale.ROOT)).matches();
  }

  /** {@code User ID} to {@code user_id}; {@code 2022} to {@code c_2022}; Chinese stays. */
  public static String mend(String name) {
    if (isLegal(name)) {
      return name.toLowerCase(Locale.ROOT);
    }
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKD).replaceAll("\\p{M}", "");
    String mended =
        CharMatcher.is('_')
            .trimFrom(ILLEGAL_RUN.matcher(plain.toLowerCase(Locale.ROOT)).replaceAll("_"));
    if (mended.isEmpty() || Character.isDigit(mended.charAt(0))) {
      mended = "c_" + mended;
    }
    CharBuffer fitting = CharBuffer.wrap(mended);
    UTF_8.newEncoder().encode(fitting, ByteBuffer.allocate(MAX_BYTES), true);
    return mended.substring(0, fitting.position());
  }

  /** As {@link #mend}, unless one of the columns already has exactly this name. */
  public static String among(List<Column> columns, String name) {
    int index = Column.indexOf(columns, name);
    return index < 0 ? mend(name) : columns.get(index).name().toLowerCase(Locale.ROOT);
  }
}
