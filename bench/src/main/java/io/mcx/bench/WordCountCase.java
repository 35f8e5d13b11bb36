package io.mcx.bench;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.conf.SessionState;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.google.common.base.Splitter;
import io.mcx.wordcount.WordCount;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.annotation.Nullable;

/** WordCount beside the textbook job with a combiner, both under odps-mapred-local. */
public final class WordCountCase {
  private static final int VOCABULARY = 200_000;
  private static final long TEXT_BYTES = 50 << 20;

  private WordCountCase() {}

  static void run(Harness harness) throws Exception {
    Path tables = harness.folder.resolve("warehouse/p/__tables__");
    Map<String, String> schemas =
        Map.of(
            "text",
            "line:STRING",
            "ours",
            "word:STRING,cnt:BIGINT",
            "textbook",
            "word:STRING,cnt:BIGINT");
    for (Map.Entry<String, String> table : schemas.entrySet()) {
      Files.writeString(
          Files.createDirectories(tables.resolve(table.getKey())).resolve("__schema__"),
          "project=p\ntable=" + table.getKey() + "\ncolumns=" + table.getValue() + "\n");
    }
    writeZipfText(tables.resolve("text/data"), (long) (TEXT_BYTES * harness.scale));
    Harness.print("\n| WordCount | Time | Map output records |\n|---|---|---|");
    for (String job : List.of("ours", "textbook")) {
      double seconds =
          Harness.seconds(harness.java(WordCountCase.class, harness.folder.toString(), job));
      Harness.print(
          "| %s | %.1f s | %s |",
          job, seconds, harness.lastOutput().replaceAll("(?s).*map_output_records=(\\d+).*", "$1"));
    }
    if (!Files.readAllLines(tables.resolve("ours/R_000000"))
        .equals(Files.readAllLines(tables.resolve("textbook/R_000000")))) {
      throw new IllegalStateException("The counts differ.");
    }
  }

  private static void writeZipfText(Path file, long bytes) throws IOException {
    Random random = new Random(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long written = 0, words = 1; written < bytes; words++) {
        // A rank whose logarithm is uniform has a frequency of one over the rank.
        String word =
            Long.toString(Math.round(Math.pow(VOCABULARY, random.nextDouble())) * 7_919, 36)
                + (words % 12 == 0 ? "\n" : " ");
        out.write(word);
        written += word.length();
      }
    }
  }

  /** Takes the folder, and the job's name. */
  public static void main(String[] arguments) throws OdpsException {
    Odps unused = new Odps(new AliyunAccount("unused", "unused"));
    unused.setEndpoint("http://127.0.0.1:1");
    unused.setDefaultProject("p");
    SessionState.get().setOdps(unused);
    SessionState.get().setLocalRun(true);
    System.setProperty("odps.runner.warehouseDir", arguments[0] + "/warehouse");
    JobConf job = new JobConf();
    job.set("odps.mapred.local.download.mode", "never");
    job.set("odps.mapred.local.temp.dir", arguments[0] + "/temp");
    WordCount.configure(job);
    if (arguments[1].equals("textbook")) {
      job.setMapperClass(TextbookMapper.class);
    }
    InputUtils.addTable(TableInfo.builder().tableName("text").build(), job);
    OutputUtils.addTable(TableInfo.builder().tableName(arguments[1]).build(), job);
    JobClient.runJob(job);
  }

  /** A regular expression, and a record for each word. */
  public static final class TextbookMapper extends MapperBase {
    private static final Splitter WORDS = Splitter.onPattern("\\s+");
    @Nullable private Record[] pair;

    @Override
    public void map(long number, Record record, Mapper.TaskContext context) throws IOException {
      pair =
          pair == null
              ? new Record[] {
                context.createMapOutputKeyRecord(), context.createMapOutputValueRecord()
              }
              : pair;
      pair[1].setBigint(0, 1L);
      for (String word : WORDS.split(record.getString(0))) {
        pair[0].setString(0, word);
        context.write(pair[0], pair[1]);
      }
    }
  }
}
