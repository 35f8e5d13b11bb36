package io.mcx.loader.convert;

import io.mcx.client.record.RecordEncoder;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.Partition;
import io.mcx.loader.parquet.ColumnCursor;
import io.mcx.loader.parquet.FileSchema;
import io.mcx.loader.parquet.FileWindow;
import io.mcx.loader.parquet.Leaf;
import io.mcx.loader.parquet.Node;
import io.mcx.loader.parquet.ParquetFile;
import io.mcx.loader.parquet.RowGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** Encodes rows of the files that share one schema. For one thread. */
public final class RowWriter {
  /** The batches of all columns together should stay in the processor's cache. */
  private static final int BATCH_ENTRIES = 1 << 11;

  private final ColumnCursor[] cursors;
  private final ColumnCursor[] repeatedCursors;
  private final Field[] fields;
  private final int[] tags;
  private final RepeatedKey[] repeatedKeys;

  /**
   * Prepares the columns of one schema.
   *
   * @param nodes the file's columns, by the lower-case name of their column or partition key
   * @param refusals hears the place and the reason of each value that does not fit
   */
  public RowWriter(
      FileSchema schema,
      Map<String, Node> nodes,
      List<Column> columns,
      ValueRules rules,
      FileWindow file,
      BiConsumer<String, String> refusals) {
    List<Leaf> leaves = schema.leaves();
    int batch = Math.max(64, Math.min(1024, BATCH_ENTRIES / Math.max(1, leaves.size())));
    cursors = new ColumnCursor[leaves.size()];
    List<ColumnCursor> repeated = new ArrayList<>();
    for (Leaf leaf : leaves) {
      cursors[leaf.index()] = new ColumnCursor(leaf, file, batch);
      if (leaf.maxRepetition() > 0) {
        repeated.add(cursors[leaf.index()]);
      }
    }
    repeatedCursors = repeated.toArray(new ColumnCursor[0]);

    Fields binder = new Fields(leaf -> cursors[leaf.index()], rules);
    Map<String, Node> unbound = new HashMap<>(nodes);
    List<Field> bound = new ArrayList<>();
    tags = new int[columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Node node = unbound.remove(column.name().toLowerCase(Locale.ROOT));
      if (node != null) {
        tags[bound.size()] = Wire.tag(i, column.type());
        bound.add(binder.bind(node, column.type(), Place.ofColumn(node.name(), refusals)));
      }
    }
    fields = bound.toArray(new Field[0]);
    List<RepeatedKey> keys = new ArrayList<>();
    unbound.forEach(
        (key, node) ->
            keys.add(new RepeatedKey(key, node, binder, Place.ofColumn(node.name(), refusals))));
    repeatedKeys = keys.toArray(new RepeatedKey[0]);
  }

  /** Moves to a row of a group. The window must be open on the file. */
  public void open(ParquetFile file, RowGroup group, long row, Partition partition) {
    for (ColumnCursor cursor : cursors) {
      cursor.open(file, group, row);
    }
    for (RepeatedKey key : repeatedKeys) {
      key.expect(partition);
    }
  }

  public void writeRow(RecordEncoder out) {
    for (int i = 0; i < fields.length; i++) {
      Field field = fields[i];
      if (field.isNull()) {
        field.skip();
      } else {
        out.column(tags[i]);
        field.write(out);
      }
    }
    for (RepeatedKey key : repeatedKeys) {
      key.check();
    }
    for (ColumnCursor cursor : repeatedCursors) {
      cursor.checkRowStart();
    }
    out.endRecord();
  }

  /** After a group's last row, checks that no column has values left. */
  public void checkEndOfGroup() {
    for (ColumnCursor cursor : cursors) {
      cursor.checkExhausted();
    }
  }
}
