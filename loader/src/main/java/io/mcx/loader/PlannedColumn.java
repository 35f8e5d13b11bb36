package io.mcx.loader;

import io.mcx.client.schema.DataType;

/** A column of the input, and where it goes. */
public final class PlannedColumn {
  private final String name;
  private final String sourceName;
  private final String parquetType;
  private final DataType type;
  private final boolean isNew;

  PlannedColumn(String name, String sourceName, String parquetType, DataType type, boolean isNew) {
    this.name = name;
    this.sourceName = sourceName;
    this.parquetType = parquetType;
    this.type = type;
    this.isNew = isNew;
  }

  /** Its name in the table. */
  public String name() {
    return name;
  }

  /** Its name in the first file that has it. */
  public String sourceName() {
    return sourceName;
  }

  public String parquetType() {
    return parquetType;
  }

  public DataType type() {
    return type;
  }

  /** Whether the table does not have it yet. */
  public boolean isNew() {
    return isNew;
  }
}
