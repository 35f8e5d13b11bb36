package io.mcx.local.job;

import com.aliyun.odps.Column;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.bridge.WritableRecord;
import com.aliyun.odps.type.TypeInfo;
import io.mcx.local.function.Casts;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import javax.annotation.Nullable;

/** Converts between stored rows and the records of a job, without the runner's CSV files. */
final class JobRecords {
  private JobRecords() {}

  /** The runner's records have no nested values, and keep only a TIMESTAMP's milliseconds. */
  static void checkType(Field column) {
    if (Types.isNested(column.type) || Types.is(column.type, OdpsType.TIMESTAMP)) {
      throw Refusal.unmodelled(
          "the " + Types.name(column.type) + " column " + column.name + " in a MapReduce job");
    }
  }

  static Record empty(List<Field> columns) {
    return new WritableRecord(
        columns.stream()
            .map(column -> new Column(column.name, column.type))
            .toArray(Column[]::new));
  }

  static void set(Record record, int index, @Nullable Object stored, TypeInfo type) {
    record.set(index, stored instanceof LocalDate ? Values.toJava(stored, type) : stored);
  }

  static Object[] toRow(Record record, List<Field> columns) {
    Object[] row = new Object[columns.size()];
    Arrays.setAll(
        row,
        i -> {
          TypeInfo type = columns.get(i).type;
          Object value =
              Types.is(type, OdpsType.STRING)
                  ? record.getBytes(i)
                  : Values.fromJava(record.get(i), type);
          return value instanceof BigDecimal ? Casts.decimal((BigDecimal) value, type) : value;
        });
    return row;
  }
}
