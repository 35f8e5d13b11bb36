package io.mcx.wordcount;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.TaskContext;
import java.io.IOException;
import java.util.Iterator;
import javax.annotation.Nullable;

/** Writes one row for each word. */
public final class SumReducer extends ReducerBase {
  @Nullable private Record row;
  private long distinctWords;

  @Override
  public void reduce(Record word, Iterator<Record> counts, TaskContext context) throws IOException {
    if (row == null) {
      row = context.createOutputRecord();
    }
    row.setString(0, word.getBytes(0));
    row.setBigint(1, sum(counts));
    context.write(row);
    distinctWords++;
  }

  @Override
  public void cleanup(TaskContext context) {
    context.getCounter(WordMapper.COUNTERS, "distinct words").increment(distinctWords);
  }

  static long sum(Iterator<Record> counts) {
    long sum = 0;
    while (counts.hasNext()) {
      sum += counts.next().getBigint(0);
    }
    return sum;
  }
}
