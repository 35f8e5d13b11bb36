package io.mcx.masking;

/** Finds addresses by their {@code @}, in time linear in the text. */
final class EmailMask {
  private static final String NAME_PUNCTUATION = ".!#$%&'*+-/?^_`{|}~=";

  private EmailMask() {}

  static String apply(String text) {
    int at = text.indexOf('@');
    // An address with a full-width sign, as Chinese keyboards type it, would be passed over.
    if (at < 0 || text.indexOf('＠') >= 0) {
      return MaskRule.REDACTED;
    }
    StringBuilder masked = new StringBuilder(text.length());
    int copied = 0;
    for (; at >= 0; at = text.indexOf('@', at + 1)) {
      int start = nameStart(text, at);
      if (start == at || !hasDomain(text, at + 1)) {
        // It may be an address in a form that we cannot take apart.
        return MaskRule.REDACTED;
      }
      int second = text.offsetByCodePoints(start, 1);
      masked.append(text, copied, second == at ? start : second).append(MaskRule.REDACTED);
      copied = at;
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** Chinese prose has no spaces, so ideographs before a Latin name are not part of it. */
  private static int nameStart(String text, int at) {
    boolean chineseName = false;
    boolean latinName = false;
    int start = at;
    while (start > 0) {
      int previous = text.codePointBefore(start);
      if (Character.isIdeographic(previous)) {
        if (latinName && !chineseName) {
          break;
        }
        chineseName = true;
      } else if (Character.isLetterOrDigit(previous)
          || Character.getType(previous) == Character.NON_SPACING_MARK
          || NAME_PUNCTUATION.indexOf(previous) >= 0) {
        latinName = true;
      } else {
        break;
      }
      start -= Character.charCount(previous);
    }
    return start;
  }

  private static boolean hasDomain(String text, int start) {
    int end = start;
    while (end < text.length()
        && (Character.isLetterOrDigit(text.charAt(end)) || "-_".indexOf(text.charAt(end)) >= 0)) {
      end++;
    }
    return end > start
        && end + 1 < text.length()
        && text.charAt(end) == '.'
        && Character.isLetterOrDigit(text.charAt(end + 1));
  }
}
