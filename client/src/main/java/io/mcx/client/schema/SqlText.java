package io.mcx.client.schema;

import io.mcx.client.schema.DataType.Kind;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Writes users' text into SQL so that it stays text, and knows which flags a type needs. */
public final class SqlText {
  private static final Set<Kind> VERSION_1 =
      EnumSet.of(
          Kind.BIGINT,
          Kind.DOUBLE,
          Kind.STRING,
          Kind.DATETIME,
          Kind.BOOLEAN,
          Kind.ARRAY,
          Kind.MAP,
          Kind.STRUCT);

  private SqlText() {}

  public static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** The flags without which a project of 1.0 types would refuse or change these columns. */
  public static Map<String, String> flagsFor(List<Column> columns) {
    Map<String, String> flags = new LinkedHashMap<>();
    if (any(columns, type -> !VERSION_1.contains(type.kind()) && !type.isLegacyDecimal())) {
      flags.put("odps.sql.type.system.odps2", "true");
    }
    if (any(columns, type -> type.kind() == Kind.DECIMAL && !type.isLegacyDecimal())) {
      flags.put("odps.sql.decimal.odps2", "true");
    }
    return flags;
  }

  private static boolean any(List<Column> columns, Predicate<DataType> test) {
    return DataType.struct(columns).contains(test);
  }
}
