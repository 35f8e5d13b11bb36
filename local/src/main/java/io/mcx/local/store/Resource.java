package io.mcx.local.store;

import java.time.Instant;
import java.util.Locale;

/** A file or a table that functions and jobs can use. */
public final class Resource {
  public final String name;
  /** JAR, FILE, ARCHIVE, PY or TABLE. */
  public final String type;
  /** The name of a file among the blocks, or {@code table[ partition(k='v')]}. */
  public final String source;

  public final String comment;
  public final boolean temporary;
  public final long modified = Instant.now().getEpochSecond();

  public Resource(String name, String type, String source, String comment, boolean temporary) {
    this.name = name;
    this.type = type;
    this.source = source;
    this.comment = comment;
    this.temporary = temporary;
  }

  public boolean isTable() {
    return type.equals("TABLE");
  }

  /** A resource's name, also from the form {@code project/resources/name}. Case is ignored. */
  public static String key(String reference) {
    return reference
        .strip()
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^" + Store.PROJECT + "/resources/", "");
  }
}
