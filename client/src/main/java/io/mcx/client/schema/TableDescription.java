package io.mcx.client.schema;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** A table, as the service described it. */
public final class TableDescription {
  private final TableName name;
  private final String id;
  private final JsonObject schema;
  private final List<Column> columns;
  private final List<Column> partitionKeys;

  public TableDescription(TableName name, String id, JsonObject schema) {
    this.name = name;
    this.id = id;
    this.schema = schema;
    this.columns = Column.listOf(schema, "columns");
    this.partitionKeys = Column.listOf(schema, "partitionKeys");
  }

  public TableName name() {
    return name;
  }

  /** Differs between a table and an earlier one of the same name. */
  public String incarnation() {
    return id + "@" + schema.get("createTime");
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Column> partitionKeys() {
    return partitionKeys;
  }

  /** The columns, then the partition keys. */
  public List<Column> allColumns() {
    List<Column> all = new ArrayList<>(columns);
    all.addAll(partitionKeys);
    return all;
  }

  public boolean isView() {
    return flag("isVirtualView") || flag("isMaterializedView");
  }

  public boolean isExternal() {
    return flag("isExternal");
  }

  private boolean flag(String key) {
    return schema.has(key) && schema.get(key).getAsBoolean();
  }
}
