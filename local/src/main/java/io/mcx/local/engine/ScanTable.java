package io.mcx.local.engine;

import io.mcx.local.store.RowCursor;
import java.util.function.Supplier;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.index.Index;
import org.h2.index.VirtualTableIndex;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.table.IndexColumn;
import org.h2.table.TableFilter;
import org.h2.table.VirtualTable;
import org.h2.value.Value;

/** An H2 table that streams a source from its blocks. */
final class ScanTable extends VirtualTable {
  private final Source source;
  private final int[] used;
  private final Supplier<RowCursor> opener;

  ScanTable(SessionLocal session, String name, Source source, Supplier<RowCursor> opener) {
    super(session.getDatabase().getMainSchema(), 0, name);
    this.source = source;
    this.opener = opener;
    used = source.used.stream().mapToInt(index -> index).toArray();
    setColumns(
        source.used.stream()
            .map(
                index ->
                    new Column(
                        "C" + index, H2Values.h2Type(source.fields.get(index).type, session)))
            .toArray(Column[]::new));
  }

  @Override
  public Index getScanIndex(SessionLocal session) {
    return new Scan();
  }

  @Override
  public long getMaxDataModificationId() {
    return 0;
  }

  @Override
  public boolean isDeterministic() {
    return true;
  }

  @Override
  public boolean canGetRowCount(SessionLocal session) {
    return true;
  }

  @Override
  public long getRowCount(SessionLocal session) {
    return source.rows.count();
  }

  @Override
  public long getRowCountApproximation(SessionLocal session) {
    return getRowCount(session);
  }

  private final class Scan extends VirtualTableIndex {
    Scan() {
      super(ScanTable.this, "scan", new IndexColumn[0]);
    }

    @Override
    public Cursor find(SessionLocal session, SearchRow first, SearchRow last) {
      return new ScanCursor(opener.get());
    }

    @Override
    public double getCost(
        SessionLocal session,
        int[] masks,
        TableFilter[] filters,
        int filter,
        SortOrder order,
        AllColumnsForPlan columns) {
      // As the inner side of a join, it would be read again for each outer row.
      return filter == 0 ? 1 : 1e30;
    }
  }

  private final class ScanCursor implements Cursor {
    private final RowCursor rows;
    private Value[] values = {};

    ScanCursor(RowCursor rows) {
      this.rows = rows;
    }

    @Override
    public boolean next() {
      Engine.checkStopped();
      Object[] row = rows.next();
      if (row != null) {
        values = new Value[used.length];
        for (int i = 0; i < used.length; i++) {
          values[i] = H2Values.toH2(row[used[i]], source.fields.get(used[i]).type);
        }
      }
      return row != null;
    }

    @Override
    public Row get() {
      return Row.get(values, 0);
    }

    @Override
    public SearchRow getSearchRow() {
      return get();
    }

    @Override
    public boolean previous() {
      throw new UnsupportedOperationException();
    }
  }
}
