package io.mcx.cli;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.io.LongWritable;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.aliyun.odps.udf.UDF;
import com.aliyun.odps.udf.UDFException;
import com.aliyun.odps.udf.UDTF;
import com.aliyun.odps.udf.annotation.Resolve;
import java.io.IOException;
import java.util.List;

/** Functions and a job as a user would write them, for a jar of their own. */
public final class UserCode {
  private UserCode() {}

  /** Overloads, Writables and lists. */
  public static final class Twice extends UDF {
    public LongWritable evaluate(LongWritable number) {
      return new LongWritable(2 * number.get());
    }

    public List<String> evaluate(String first, String... rest) {
      return List.of(first, first, String.join("+", rest));
    }
  }

  /** Gives its only row when it is closed. */
  @Resolve("bigint->bigint,string")
  public static final class Total extends UDTF {
    private long sum;

    @Override
    public void process(Object[] arguments) {
      sum += (Long) arguments[0];
    }

    @Override
    public void close() throws UDFException {
      forward(sum, "total");
    }
  }

  /** A job without a reducer that copies its input, and fails at the text {@code boom}. */
  public static final class Copy extends MapperBase {
    @Override
    public void map(long number, Record record, Mapper.TaskContext context) throws IOException {
      if ("boom".equals(record.getString(0))) {
        throw new IOException("bad row " + number);
      }
      context.write(record);
    }

    public static void main(String[] tables) throws OdpsException {
      JobConf job = new JobConf();
      job.setMapperClass(Copy.class);
      job.setNumReduceTasks(0);
      InputUtils.addTable(TableInfo.builder().tableName(tables[0]).build(), job);
      OutputUtils.addTable(TableInfo.builder().tableName(tables[1]).build(), job);
      JobClient.runJob(job);
    }
  }
}
