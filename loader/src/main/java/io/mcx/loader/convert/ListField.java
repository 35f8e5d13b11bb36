package io.mcx.loader.convert;

import io.mcx.client.record.RecordEncoder;
import io.mcx.loader.parquet.ColumnCursor;
import io.mcx.loader.parquet.Node;

/** An array, or the values of a map. */
final class ListField extends Field {
  private final int itemDefinition;
  private final int repetition;
  private final Field element;
  private final Place itemPlace;

  ListField(ColumnCursor[] cursors, Node list, Field element, Place itemPlace) {
    super(cursors, list.definition());
    this.itemDefinition = list.definition() + 1;
    this.repetition = list.repetition();
    this.element = element;
    this.itemPlace = itemPlace;
  }

  @Override
  void write(RecordEncoder out) {
    writeCounting(out);
  }

  /** Returns the number of items. */
  int writeCounting(RecordEncoder out) {
    ColumnCursor levels = element.lead();
    int mark = out.beginArray();
    int count = 0;
    if (levels.definition() < itemDefinition) {
      element.skip();
    } else {
      do {
        itemPlace.setIndex(count++);
        element.writeItem(out);
      } while (levels.repetition() == repetition);
    }
    out.endArray(mark, count);
    return count;
  }
}
