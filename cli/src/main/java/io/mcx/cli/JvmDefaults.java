package io.mcx.cli;

import java.security.Security;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.annotation.Nullable;

/** Settings of the whole JVM, which only the command may choose. Most shorten its start. */
final class JvmDefaults {
  /** Later versions warn about the smaller locale data. */
  private static final int LAST_WITH_COMPAT_LOCALES = 20;

  private JvmDefaults() {}

  static void apply(boolean verbose) {
    // The SDK and other libraries change the case of names by the default locale.
    Locale.setDefault(Locale.ROOT);
    if (!verbose) {
      // A configuration class that sets up no handler keeps every library's log quiet.
      System.setProperty("java.util.logging.config.class", Object.class.getName());
    }
    if (Runtime.version().feature() <= LAST_WITH_COMPAT_LOCALES) {
      System.setProperty("java.locale.providers", "COMPAT");
    }
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    findSigningEarly();
  }

  /**
   * Signing needs the provider SunJCE, and the JDK sets up every provider that is listed before it.
   */
  private static void findSigningEarly() {
    List<String> providers = new ArrayList<>();
    for (String name = provider(1); name != null; name = provider(providers.size() + 1)) {
      providers.add(name);
    }
    if (providers.indexOf("SUN") == 0 && providers.remove("SunJCE")) {
      providers.add(1, "SunJCE");
      for (int i = 0; i < providers.size(); i++) {
        Security.setProperty("security.provider." + (i + 1), providers.get(i));
      }
    }
  }

  @Nullable
  private static String provider(int position) {
    return Security.getProperty("security.provider." + position);
  }
}
