package io.mcx.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.client.McxException;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.Partition;
import io.mcx.loader.convert.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code key=value} folders, and checks partitions against MaxCompute's rules. */
final class PartitionFolders {
  private static final int MAX_VALUE_BYTES = 255;
  private static final int MAX_LEVELS = 6;
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
  private static final Pattern LEGAL_VALUE =
      Pattern.compile("[ -~&&[^/,='\"]]{1," + MAX_VALUE_BYTES + "}");

  private PartitionFolders() {}

  static boolean isKey(Path folder) {
    return String.valueOf(folder.getFileName()).indexOf('=') > 0;
  }

  static Partition add(Partition above, Path folder) {
    String name = folder.getFileName().toString();
    String key = Names.mend(decode(name.substring(0, name.indexOf('='))));
    String value = decode(name.substring(name.indexOf('=') + 1));
    String earlier = above.value(key);
    if (earlier != null && !earlier.equals(value)) {
      throw McxException.refused(
          folder
              + ": its key "
              + key
              + " is already "
              + earlier
              + ", from --partition or a folder above. Give it once.");
    }
    return earlier == null ? above.with(key, value) : above;
  }

  /** Not URLDecoder: a plus sign, and a percent sign that escapes nothing, stay as typed. */
  private static String decode(String text) {
    String bytes =
        ESCAPE
            .matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  /** The file's partition, in the order of the table's keys. */
  static Partition fit(InputFile file, List<Column> keys) {
    Partition given = file.partition;
    Partition fitted = Partition.NONE;
    for (Column key : keys) {
      String value = given.value(key.name());
      if (value != null) {
        check(file, key, value);
        fitted = fitted.with(key.name(), value);
      }
    }
    if (fitted.keys().size() != keys.size() || given.keys().size() != keys.size()) {
      throw McxException.refused(
          file.parquet.path()
              + ": its partition keys are "
              + given.keys()
              + ", but the table's are "
              + Column.names(keys)
              + ". Give each of the table's keys, and no other, by --partition or a key=value folder.");
    }
    if (keys.size() > MAX_LEVELS) {
      throw McxException.refused(
          "The input has "
              + keys.size()
              + " partition keys, and MaxCompute allows "
              + MAX_LEVELS
              + ".");
    }
    return fitted;
  }

  private static void check(InputFile file, Column key, String value) {
    String place = file.parquet.path() + ": the partition value '" + value + "' of " + key.name();
    if (!LEGAL_VALUE.matcher(value).matches()) {
      throw McxException.refused(
          place
              + " is not allowed. A value has 1 to "
              + MAX_VALUE_BYTES
              + " ASCII characters, and no / , = quote or control character. Rename it.");
    } else if (key.type().isInteger() && !value.matches("0|-?[1-9]\\d{0,18}")) {
      // 007 and 7 would be two partitions with one value.
      throw McxException.refused(
          place
              + " is not a "
              + key.type()
              + " without leading zeros, as the table's key needs. Rename it.");
    } else if (!Names.isLegal(key.name())) {
      throw McxException.usage(
          "'" + key.name() + "' is not a legal partition key. Try " + Names.mend(key.name()) + ".");
    }
  }
}
