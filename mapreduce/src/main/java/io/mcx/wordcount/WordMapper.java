package io.mcx.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.Column;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.TaskContext;
import io.mcx.scalar.ScalarText;
import java.io.IOException;
import javax.annotation.Nullable;

/** Splits every cell at Unicode white space and counts the words before they are shuffled. */
public final class WordMapper extends MapperBase {
  static final String COUNTERS = "WordCount";

  private final WordCounts counts = new WordCounts();
  private ScalarText text = new ScalarText(null);
  private long rows;
  private long words;

  @Override
  public void setup(TaskContext context) {
    text = new ScalarText(context.getJobConf().get(ScalarText.ZONE_SETTING));
  }

  @Override
  public void map(long number, Record record, TaskContext context) throws IOException {
    rows++;
    Column[] columns = record.getColumns();
    for (int i = 0; i < columns.length; i++) {
      byte[] cell =
          columns[i].getTypeInfo().getOdpsType() == OdpsType.STRING
              ? record.getBytes(i)
              : textOf(record.get(i));
      if (cell != null) {
        count(cell, context);
      }
    }
  }

  @Override
  public void cleanup(TaskContext context) throws IOException {
    flush(context);
    context.getCounter(COUNTERS, "rows").increment(rows);
    context.getCounter(COUNTERS, "words").increment(words);
  }

  @Nullable
  private byte[] textOf(@Nullable Object value) {
    Object plain = ScalarText.plain(value);
    return plain == null ? null : text.of(plain).getBytes(UTF_8);
  }

  private void count(byte[] cell, TaskContext context) throws IOException {
    int start = 0;
    for (int at = 0; at <= cell.length; ) {
      int space = at == cell.length ? 1 : spaceLength(cell, at);
      if (space == 0) {
        at++;
        continue;
      }
      if (at > start) {
        words++;
        counts.add(cell, start, at);
        if (counts.isFull()) {
          flush(context);
        }
      }
      at += space;
      start = at;
    }
  }

  /** The length of the White_Space character at this place in UTF-8, or zero. */
  private static int spaceLength(byte[] bytes, int at) {
    int first = bytes[at] & 0xFF;
    if (first <= ' ') {
      return first == ' ' || (first >= '\t' && first <= '\r') ? 1 : 0;
    } else if (first == 0xC2 && at + 1 < bytes.length) {
      int second = bytes[at + 1] & 0xFF;
      return second == 0x85 || second == 0xA0 ? 2 : 0;
    } else if (first >= 0xE1 && first <= 0xE3 && at + 2 < bytes.length) {
      int c = (first & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F);
      return Character.isSpaceChar(c) && c != 0x180E ? 3 : 0; // U+180E is a space in Java 8 only.
    }
    return 0;
  }

  private void flush(TaskContext context) throws IOException {
    Record key = context.createMapOutputKeyRecord();
    Record value = context.createMapOutputValueRecord();
    for (int i = 0; i < counts.size(); i++) {
      key.setString(0, counts.word(i));
      value.setBigint(0, counts.count(i));
      context.write(key, value);
    }
    context.getCounter(COUNTERS, "shuffled records").increment(counts.size());
    context.progress();
    counts.clear();
  }
}
