package io.mcx.client.schema;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.mcx.client.McxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/** A column, a partition key or a field of a struct. Names ignore case. */
public final class Column {
  private final String name;
  private final DataType type;

  public Column(String name, DataType type) {
    this.name = name;
    this.type = type;
  }

  /** Reads one of the lists in a schema of the service's. */
  public static List<Column> listOf(JsonObject schema, String list) {
    List<Column> columns = new ArrayList<>();
    for (JsonElement entry : schema.has(list) ? schema.getAsJsonArray(list) : new JsonArray()) {
      String name = entry.getAsJsonObject().get("name").getAsString();
      try {
        columns.add(
            new Column(name, DataType.parse(entry.getAsJsonObject().get("type").getAsString())));
      } catch (McxException e) {
        throw McxException.refused("Column " + name + ": " + e.getMessage());
      }
    }
    return List.copyOf(columns);
  }

  /** The position of the column with this name, or -1. */
  public static int indexOf(List<Column> columns, String name) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name.equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }

  public static List<String> names(List<Column> columns) {
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name);
    }
    return names;
  }

  public String name() {
    return name;
  }

  public DataType type() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column
        && name.equals(((Column) other).name)
        && type.equals(((Column) other).type);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type);
  }

  /** As DDL declares it. */
  @Override
  public String toString() {
    return SqlText.name(name) + " " + type;
  }
}
