package io.mcx.local.http;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.tunnel.io.CompressOption;
import com.aliyun.odps.type.TypeInfoFactory;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.mcx.local.model.Field;
import io.mcx.local.model.RecordStreams;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.sql.ResultText;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Part;
import io.mcx.local.store.RowCursor;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import io.mcx.local.store.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tunnel's download sessions, each over one snapshot of a table or a result. */
final class Downloads {
  private static final Pattern RANGE = Pattern.compile("\\((\\d{1,18}), ?(\\d{1,19})\\)");

  final Expiring<Session> sessions = new Expiring<>();
  private final Store store;
  private final Faults faults;
  private final Instances instances;

  Downloads(Store store, Faults faults, Instances instances) {
    this.store = store;
    this.faults = faults;
    this.instances = instances;
  }

  void handle(Request request) throws IOException {
    String id = request.parameter("downloadid");
    if (request.has("downloads") && request.is("POST")) {
      id = create(request);
    } else if (id.isEmpty()) {
      throw request.unmodelled();
    } else if (request.has("data") && faults.strikes(Fault.EXPIRED_SESSION)) {
      sessions.remove(id);
    }
    Session session =
        sessions
            .find(id)
            .orElseThrow(
                () ->
                    new Refusal(
                        409, "StatusConflict", "The download session is expired or unknown."));
    if (request.has("data")) {
      send(request, session);
    } else {
      request.replyJson(
          Map.of(
              "DownloadID",
              id,
              "Status",
              "normal",
              "RecordCount",
              session.count,
              "Schema",
              Map.of("columns", session.rows.columns, "partitionKeys", session.rows.keys)));
    }
  }

  private String create(Request request) {
    String id = Expiring.newId();
    Lease lease = store.lease();
    try {
      sessions.put(
          id,
          request.segment(2).equals("instances") ? ofResult(request) : ofTable(request, lease),
          lease);
    } catch (Refusal e) {
      lease.close();
      throw e;
    }
    return id;
  }

  private static Session ofTable(Request request, Lease lease) {
    Table table = lease.table(request.segment(3));
    Part part = table.part(table.values(Table.parseSpec(request.parameter("partition")), true));
    return new Session(new Rows(table.columns(), table.keys, List.of(part)), part.rows());
  }

  private Session ofResult(Request request) {
    Rows rows = instances.get(request.segment(3)).rows;
    boolean limited = request.has("instance_tunnel_limit_enabled");
    if (rows == null) {
      throw new Refusal(400, "InstanceTypeNotSupported", "The instance is not a finished query.");
    } else if (!limited && faults.strikes(Fault.REFUSED_UNLIMITED_READ)) {
      throw new Refusal(403, "NoPermission", "The project is protected.");
    }
    // Functions and H2 know a type of NULL, but Tunnel does not.
    List<Field> columns =
        Lists.transform(
            rows.columns,
            column ->
                new Field(
                    column.name,
                    Types.mapScalars(
                        column.type,
                        type -> Types.is(type, OdpsType.VOID) ? TypeInfoFactory.STRING : type)));
    return new Session(
        new Rows(columns, List.of(), rows.parts),
        limited ? Math.min(ResultText.MAX_ROWS, rows.count()) : rows.count());
  }

  private void send(Request request, Session session) throws IOException {
    Matcher range = RANGE.matcher(request.parameter("rowrange"));
    if (!range.matches()) {
      throw new Refusal(400, "InvalidRowRange", "A row range is (start,count).");
    }
    long start = Math.min(session.count, Long.parseLong(range.group(1)));
    long count = Math.min(session.count - start, Long.parseLong(range.group(2)));
    List<Field> columns = session.rows.columns;
    int[] chosen =
        request.parameter("columns").isEmpty()
            ? IntStream.range(0, columns.size()).toArray()
            : Splitter.on(',')
                .splitToStream(request.parameter("columns"))
                .mapToInt(name -> Field.indexOf(columns, name))
                .toArray();
    boolean cut = faults.strikes(Fault.CUT_DOWNLOAD);
    String encoding = request.header("Accept-Encoding");
    CompressOption compression =
        cut || !Encodings.ALGORITHMS.containsKey(encoding)
            ? null
            : new CompressOption(Encodings.ALGORITHMS.get(encoding), 1, 0);
    if (compression != null) {
      request.setHeader("Content-Encoding", encoding);
    }
    request.exchange.sendResponseHeaders(200, 0);
    OutputStream out = new BufferedOutputStream(request.exchange.getResponseBody(), 64 << 10);
    RecordStreams.Writer writer =
        new RecordStreams.Writer(
            Arrays.stream(chosen).mapToObj(index -> columns.get(index).type).collect(toList()),
            out,
            compression);
    Object[] picked = new Object[chosen.length];
    try (RowCursor cursor = new RowCursor(store.blocks(), session.rows, start, true)) {
      for (long left = cut ? count / 2 : count; left > 0; left--) {
        Object[] row = requireNonNull(cursor.next());
        for (int i = 0; i < chosen.length; i++) {
          picked[i] = row[chosen[i]];
        }
        writer.add(picked);
      }
    }
    if (cut) {
      writer.flush();
    } else {
      writer.close();
    }
    out.close();
  }

  static final class Session {
    private final Rows rows;
    private final long count;

    private Session(Rows rows, long count) {
      this.rows = rows;
      this.count = count;
    }
  }
}
