package io.mcx.client.text;

import java.util.Arrays;

/** How many cells text takes in a terminal or a spreadsheet: two for a Chinese character. */
public final class TextWidth {
  /** The first and last of each range of East Asian wide characters and emoji. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F,
    0xFF00, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
  };

  private TextWidth() {}

  public static int of(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      width += of(text.codePointAt(i));
    }
    return width;
  }

  private static int of(int codePoint) {
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    int place = Arrays.binarySearch(WIDE, codePoint);
    return place >= 0 || ~place % 2 == 1 ? 2 : 1;
  }
}
