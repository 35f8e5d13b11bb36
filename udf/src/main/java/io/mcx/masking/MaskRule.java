package io.mcx.masking;

import java.util.Arrays;
import java.util.Locale;

/** A way to hide sensitive text. Every rule fails closed: text that does not fit is redacted. */
public enum MaskRule {
  /** Hides the name of every address in the text: {@code alice@x.com} to {@code a***@x.com}. */
  EMAIL {
    @Override
    public String apply(String text) {
      return EmailMask.apply(text);
    }
  },

  /** Hides the middle of exactly eleven digits: {@code 13812345678} to {@code 138****5678}. */
  PHONE {
    @Override
    public String apply(String text) {
      char[] digits = text.toCharArray();
      if (digits.length != 11) {
        return REDACTED;
      }
      for (char digit : digits) {
        if (digit < '0' || digit > '9') {
          return REDACTED;
        }
      }
      Arrays.fill(digits, 3, 7, '*');
      return new String(digits);
    }
  },

  /** Replaces each character but the last four with a star. Needs more than four. */
  LAST4 {
    @Override
    public String apply(String text) {
      int hidden = text.codePointCount(0, text.length()) - 4;
      if (hidden <= 0) {
        return REDACTED;
      }
      char[] stars = new char[hidden];
      Arrays.fill(stars, '*');
      return new String(stars) + text.substring(text.offsetByCodePoints(0, hidden));
    }
  },

  /** Hides everything. */
  REDACT {
    @Override
    public String apply(String text) {
      return REDACTED;
    }
  };

  static final String REDACTED = "***";

  public abstract String apply(String text);

  /**
   * The rule with this name, in any letter case.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static MaskRule named(String name) {
    for (MaskRule rule : values()) {
      if (rule.name().equalsIgnoreCase(name.trim())) {
        return rule;
      }
    }
    throw new IllegalArgumentException(
        "Unknown masking rule '" + name + "'. Use email, phone, last4 or redact.");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
