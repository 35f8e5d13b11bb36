package io.mcx.export.format;

import io.mcx.client.UnfitValue;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import java.time.ZoneId;
import java.util.List;

/** The columns of a file, and where each is in a decoded row. */
public final class Layout {
  final String title;
  final List<Column> columns;
  final DataType[] types;
  final int[] slots;
  final ZoneId zone;

  /** The title names a workbook's sheets. */
  public Layout(String title, List<Column> columns, int[] slots, ZoneId zone) {
    this.title = title;
    this.columns = List.copyOf(columns);
    this.types = columns.stream().map(Column::type).toArray(DataType[]::new);
    this.slots = slots.clone();
    this.zone = zone;
  }

  UnfitValue at(int column, UnfitValue problem) {
    return new UnfitValue(columns.get(column).name() + ": " + problem.getMessage());
  }
}
