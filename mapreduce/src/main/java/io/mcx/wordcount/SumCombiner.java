package io.mcx.wordcount;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.TaskContext;
import java.io.IOException;
import java.util.Iterator;
import javax.annotation.Nullable;

/**
 * Adds up a mapper's flushes. The reducer cannot do this: its rows would vanish as a combiner's.
 */
public final class SumCombiner extends ReducerBase {
  @Nullable private Record total;

  @Override
  public void reduce(Record word, Iterator<Record> counts, TaskContext context) throws IOException {
    if (total == null) {
      total = context.createMapOutputValueRecord();
    }
    total.setBigint(0, SumReducer.sum(counts));
    context.write(word, total);
  }
}
