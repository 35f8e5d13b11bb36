package io.mcx.client.tunnel;

import com.google.gson.JsonObject;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Retry;
import io.mcx.client.ServiceException;
import io.mcx.client.record.RecordDecoder;
import io.mcx.client.record.Row;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableName;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One snapshot of a table, a partition or a query's result. Threads may read ranges at once. */
public final class DownloadSession {
  private final TunnelTarget target;
  private final String id;
  private final long rows;
  private final List<Column> columns;

  private DownloadSession(TunnelTarget target) {
    this.target = target;
    JsonObject session = Retry.call(() -> target.call("POST", Map.of("downloads", "")));
    id = session.get("DownloadID").getAsString();
    while (TunnelTarget.status(session).equals("initiating")) {
      Retry.sleep(1_000);
      session = Retry.call(() -> target.call("GET", Map.of("downloadid", id)));
    }
    if (!TunnelTarget.status(session).equals("normal")) {
      throw McxException.failed(
          "The download session is " + TunnelTarget.status(session) + ". Run it again.");
    }
    rows = session.get("RecordCount").getAsLong();
    columns = Column.listOf(session.getAsJsonObject("Schema"), "columns");
  }

  public static DownloadSession of(MaxCompute project, TableName table, Partition partition) {
    return new DownloadSession(new TunnelTarget(project, table.resource(), partition));
  }

  /** Without the flag that caps a result at 10,000 rows. */
  public static DownloadSession ofResult(MaxCompute project, String instance) {
    String resource = "/projects/" + project.settings().project() + "/instances/" + instance;
    return new DownloadSession(new TunnelTarget(project, resource, Partition.NONE));
  }

  public long rows() {
    return rows;
  }

  /** Without partition keys. */
  public List<Column> columns() {
    return columns;
  }

  /**
   * Fills {@code row} and runs {@code afterEachRow} exactly {@code count} times, in order. A broken
   * or short stream resumes at the first row that was not handed over.
   */
  public void read(
      long start,
      long count,
      List<Column> wanted,
      Compression compression,
      Row row,
      Runnable afterEachRow) {
    Retry retry = new Retry();
    for (long done = 0; done < count; ) {
      long before = done;
      try {
        HttpURLConnection connection = request(start + done, count - done, wanted, compression);
        try (InputStream body = target.endpoint().body(connection);
            InputStream in =
                Compression.ofEncoding(connection.getContentEncoding()).decompress(body)) {
          RecordDecoder decoder = new RecordDecoder(in, wanted);
          while (decoder.next(row)) {
            if (++done > count) {
              throw McxException.failed("The service sent more rows than were asked for.");
            }
            afterEachRow.run();
          }
          if (done < count) {
            throw new EOFException("the download ended early");
          }
        } catch (RecordDecoder.WrongTotal e) {
          // Rows that were handed over may be out of place, so nothing can be resumed.
          throw McxException.failed(
              "The download is damaged: " + e.getMessage() + ". Run it again.");
        } catch (IOException e) {
          throw target.endpoint().failure(e);
        }
      } catch (ServiceException e) {
        if (done > before) {
          retry = new Retry();
        } else {
          retry.waitOrThrow(e);
        }
      }
    }
  }

  private HttpURLConnection request(
      long start, long count, List<Column> wanted, Compression compression) {
    Map<String, String> parameters =
        new HashMap<>(
            Map.of("data", "", "downloadid", id, "rowrange", "(" + start + "," + count + ")"));
    if (!wanted.equals(columns)) {
      parameters.put("columns", String.join(",", Column.names(wanted)));
    }
    Map<String, String> headers = new HashMap<>();
    compression.announce("Accept-Encoding", headers);
    try {
      return target.prepare("GET", parameters, headers);
    } catch (IOException e) {
      throw target.endpoint().failure(e);
    }
  }
}
