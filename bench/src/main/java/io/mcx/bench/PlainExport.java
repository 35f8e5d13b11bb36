package io.mcx.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.Instance;
import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordReader;
import com.aliyun.odps.task.SQLTask;
import com.aliyun.odps.tunnel.InstanceTunnel;
import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.io.CompressOption;
import com.google.common.base.Joiner;
import com.google.gson.Gson;
import io.mcx.export.destination.Encryption;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

/** The peer for exports: the SDK's TunnelRecordReader into a Writer, Gson or POI's SXSSF. */
public final class PlainExport {
  static final String PASSPHRASE = "benchmark";
  private static final Pattern NAME = Pattern.compile("(\\w)[\\w.]*@");

  private PlainExport() {}

  /**
   * Takes a configuration file, a table or a query, a file, a compression, and a column to mask.
   */
  public static void main(String[] arguments) throws IOException, OdpsException {
    Odps odps = PlainUpload.connect(arguments[0]);
    try (RecordReader reader = open(odps, arguments[1], PlainUpload.compression(arguments[3]));
        OutputStream file = new BufferedOutputStream(new FileOutputStream(arguments[2]));
        OutputStream out =
            arguments[2].endsWith(".gpg")
                ? Encryption.withPassphrase(PASSPHRASE).wrap(file)
                : file) {
      if (arguments[2].endsWith(".xlsx")) {
        workbook(reader, out);
      } else {
        text(reader, out, arguments[2], arguments[4]);
      }
    }
  }

  private static RecordReader open(Odps odps, String source, CompressOption compression)
      throws OdpsException, IOException {
    if (source.contains(" ")) {
      Instance query = SQLTask.run(odps, source + ";");
      query.waitForSuccess(50);
      InstanceTunnel.DownloadSession result =
          new InstanceTunnel(odps)
              .createDownloadSession(odps.getDefaultProject(), query.getId(), false);
      return result.openRecordReader(0, result.getRecordCount(), compression);
    }
    TableTunnel.DownloadSession session =
        new TableTunnel(odps).createDownloadSession(odps.getDefaultProject(), source);
    return session.openRecordReader(0, session.getRecordCount(), compression);
  }

  @Nullable
  private static Object cell(Record record, int index) {
    Object value = record.get(index);
    return value instanceof byte[]
        ? new String((byte[]) value, UTF_8)
        : value instanceof Number || value == null ? value : value.toString();
  }

  private static void text(RecordReader reader, OutputStream out, String name, String masked)
      throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    Gson gson = new Gson();
    boolean json = name.endsWith(".jsonl");
    String separator = name.endsWith(".csv") ? "," : "\t";
    for (Record record = reader.read(); record != null; record = reader.read()) {
      Map<String, Object> cells = new LinkedHashMap<>();
      for (int i = 0; i < record.getColumnCount(); i++) {
        cells.put(record.getColumns()[i].getName(), cell(record, i));
      }
      cells.computeIfPresent(
          masked, (column, value) -> NAME.matcher((String) value).replaceAll("$1***@"));
      writer.write(
          json ? gson.toJson(cells) : Joiner.on(separator).useForNull("").join(cells.values()));
      writer.write('\n');
    }
    writer.flush();
  }

  private static void workbook(RecordReader reader, OutputStream out) throws IOException {
    try (SXSSFWorkbook book = new SXSSFWorkbook()) {
      Sheet sheet = book.createSheet();
      int number = 0;
      for (Record record = reader.read(); record != null; record = reader.read()) {
        Row row = sheet.createRow(number++);
        for (int i = 0; i < record.getColumnCount(); i++) {
          Object value = cell(record, i);
          if (value instanceof Number) {
            row.createCell(i).setCellValue(((Number) value).doubleValue());
          } else if (value != null) {
            row.createCell(i).setCellValue((String) value);
          }
        }
      }
      book.write(out);
      book.dispose();
    }
  }
}
