package io.mcx.wordcount;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.RunningJob;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.conf.SessionState;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import io.mcx.scalar.ScalarText;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * {@code WordCount IN OUT [--columns a,b]}: counts the words of a table into {@code (word STRING,
 * cnt BIGINT)}, replacing the rows of OUT. A table is {@code [project.]table[/key=value...]}.
 */
public final class WordCount {
  private static final int JOB_FAILED = 1;
  private static final int WRONG_USAGE = 2;
  private static final int REFUSED = 3;
  private static final String USAGE =
      "Usage: WordCount IN OUT [--columns a,b], where a table is [project.]table[/key=value...]";

  /** Local mode reads 100 rows unless told otherwise, and reuses an earlier run's download. */
  private static final String LOCAL_ROW_LIMIT = "odps.mapred.local.record.download.limit";

  private WordCount() {}

  public static void main(String[] arguments) {
    int status = run(arguments);
    if (status != 0) {
      System.exit(status);
    }
  }

  private static int run(String[] arguments) {
    List<String> tables = new ArrayList<>();
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      // odpscmd takes an unquoted --columns for a comment, so -columns is accepted too.
      if (arguments[i].matches("--?columns") && i + 1 < arguments.length) {
        Collections.addAll(columns, arguments[++i].split(",", -1));
      } else if (arguments[i].startsWith("-")) {
        return fail(WRONG_USAGE, USAGE);
      } else {
        tables.add(arguments[i]);
      }
    }
    Odps odps = SessionState.get().getOdps();
    if (tables.size() != 2 || odps == null) {
      return fail(WRONG_USAGE, USAGE + ". Start it with the jar command of odpscmd or mcx.");
    }
    try {
      JobTables checked = JobTables.check(odps, tables.get(0), tables.get(1), columns);
      System.out.println(
          "WordCount reads the columns "
              + Arrays.toString(checked.input().getCols())
              + ", and replaces the rows of "
              + tables.get(1)
              + ".");
      return submit(odps, checked);
    } catch (JobTables.Refused e) {
      return fail(REFUSED, e.getMessage() + " No job was submitted.");
    } catch (OdpsException | RuntimeException e) {
      return fail(JOB_FAILED, "The job failed: " + e.getMessage());
    }
  }

  /** Sets the classes and schemas of the job, for callers that choose its tables themselves. */
  public static void configure(JobConf job) {
    job.setMapperClass(WordMapper.class);
    job.setCombinerClass(SumCombiner.class);
    job.setReducerClass(SumReducer.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("word:STRING"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("cnt:BIGINT"));
  }

  private static int submit(Odps odps, JobTables tables) throws OdpsException {
    JobConf job = new JobConf();
    configure(job);
    InputUtils.addTable(tables.input(), job);
    OutputUtils.addTable(tables.output(), job);
    String zone = odps.projects().get().getProperty(ScalarText.ZONE_SETTING);
    if (zone != null) {
      job.setIfUnset(ScalarText.ZONE_SETTING, zone);
    }
    if (SessionState.get().isLocalRun()) {
      prepareLocalRun(job);
    }
    // The SDK prints the instance id, and a finished job's counters.
    RunningJob running = JobClient.submitJob(job);
    running.waitForCompletion();
    return running.isSuccessful()
        ? 0
        : fail(
            JOB_FAILED,
            "Instance " + running.getInstanceID() + " failed: " + running.getDiagnostics());
  }

  private static void prepareLocalRun(JobConf job) {
    job.setIfUnset(LOCAL_ROW_LIMIT, Integer.toString(Integer.MAX_VALUE));
    if (System.getProperty(SessionState.LOCAL_DOWNLOAD_MODE) == null) {
      job.set(SessionState.LOCAL_DOWNLOAD_MODE, "ALWAYS");
    }
    // SDK 0.40.8 casts this loader to URLClassLoader, which it has not been since Java 9.
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(new URLClassLoader(new URL[0], thread.getContextClassLoader()));
    System.out.println("Local mode writes under ./warehouse, not to the project.");
  }

  private static int fail(int status, String message) {
    System.err.println("WordCount: " + message);
    return status;
  }
}
