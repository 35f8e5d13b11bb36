package io.mcx.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.aliyun.odps.Column;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.commons.proto.ProtobufRecordStreamWriter;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordWriter;
import com.aliyun.odps.type.TypeInfoParser;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.ByteStreams;
import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.mcx.loader.Inspection;
import io.mcx.loader.UploadOptions;
import io.mcx.loader.UploadPlan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * A Tunnel on loopback that costs little, so that clients are what is timed. It discards uploads,
 * and replays downloads.
 */
final class Sink implements AutoCloseable {
  private static final int DISTINCT_ROWS = 50_000;

  final Path config;
  private final Path folder;
  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Set<Map<String, Integer>>> blocks = new ConcurrentHashMap<>();
  private final TableSchema schema = new TableSchema();
  private final List<Record> rows = new ArrayList<>();
  private volatile Map<String, Object> table = Map.of();
  private volatile String partitions = "";
  private volatile long rowCount;

  Sink(Path folder) throws IOException {
    this.folder = folder;
    System.setProperty("sun.net.httpserver.nodelay", "true");
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.setExecutor(threads);
    http.createContext("/", this::handle);
    http.start();
    config =
        Files.writeString(
            folder.resolve("sink.ini"),
            "project_name=p\naccess_id=id\naccess_key=key\nend_point=http://" + address());
  }

  private String address() {
    return "127.0.0.1:" + http.getAddress().getPort();
  }

  /** From now on, every table is the one that these files would make. */
  void describe(Path data) {
    UploadPlan plan =
        new Inspection(UploadOptions.builder(List.of(data), "t").build(), ZoneOffset.UTC).plan();
    table =
        Map.of(
            "columns",
            Lists.transform(
                plan.tableColumns(),
                column ->
                    Map.of(
                        "name", column.name(), "type", column.type().toString().replace("`", ""))),
            "partitionKeys",
            Lists.transform(
                plan.partitionRows().keySet().iterator().next().keys(),
                key -> Map.of("name", key, "type", "string")));
    partitions =
        plan.partitionRows().keySet().stream()
            .map(
                partition ->
                    "<Partition><Column Name=\"ds\" Value=\""
                        + partition.value("ds")
                        + "\"/></Partition>")
            .collect(joining());
  }

  /** Downloads have so many rows, which repeat the first of these files. */
  synchronized void offer(Path data, long count) throws IOException {
    describe(data);
    rowCount = count;
    if (rows.isEmpty()) {
      new Inspection(UploadOptions.builder(List.of(data), "t").build(), ZoneOffset.UTC)
          .plan()
          .tableColumns()
          .forEach(
              column ->
                  schema.addColumn(
                      new Column(
                          column.name(),
                          TypeInfoParser.getTypeInfoFromTypeString(column.type().toString()))));
      PlainUpload.copy(
          requireNonNull(PlainUpload.filesByFolder(data).get(data)),
          schema,
          new RecordWriter() {
            @Override
            public void write(Record record) {
              if (rows.size() < DISTINCT_ROWS) {
                rows.add(record.clone());
              }
            }

            @Override
            public void close() {}
          });
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    Map<String, String> query = new HashMap<>();
    Splitter.on('&')
        .split(exchange.getRequestURI().getQuery())
        .forEach(pair -> query.put(pair.replaceFirst("=.*", ""), pair.replaceFirst("[^=]*=?", "")));
    ByteStreams.exhaust(exchange.getRequestBody());
    Stream.of("x-odps-creation-time", "Last-Modified")
        .forEach(name -> exchange.getResponseHeaders().set(name, "Fri, 01 Jul 2022 00:00:00 GMT"));
    exchange.getResponseHeaders().set("x-odps-owner", "bench");
    String range = query.get("rowrange");
    if (range == null) {
      byte[] body = answer(query).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } else {
      String encoding =
          Objects.toString(exchange.getRequestHeaders().getFirst("Accept-Encoding"), "none");
      Path file = download(range, encoding.replaceAll("x-|-frame.*", ""));
      if (!encoding.equals("none")) {
        exchange.getResponseHeaders().set("Content-Encoding", encoding);
      }
      exchange.sendResponseHeaders(200, Files.size(file));
      try (InputStream in = Files.newInputStream(file)) {
        IOUtils.copy(in, exchange.getResponseBody(), 256 << 10);
      }
    }
    exchange.close();
  }

  private String answer(Map<String, String> query) {
    String id = query.getOrDefault("uploadid", UUID.randomUUID().toString());
    Set<Map<String, Integer>> held =
        blocks.computeIfAbsent(id, key -> ConcurrentHashMap.newKeySet());
    if (query.containsKey("blockid")) {
      held.add(Map.of("BlockID", Integer.valueOf(query.get("blockid"))));
    }
    if (Stream.of("uploads", "uploadid", "downloads").anyMatch(query::containsKey)) {
      return new Gson()
          .toJson(
              Map.of(
                  "UploadID",
                  id,
                  "DownloadID",
                  id,
                  "Status",
                  "normal",
                  "UploadedBlockList",
                  held,
                  "RecordCount",
                  rowCount,
                  "Schema",
                  table));
    } else if (query.containsKey("service")) {
      return address();
    }
    return "<Table>"
        + (query.containsKey("partitions")
            ? partitions
            : "<Schema><![CDATA[" + new Gson().toJson(table) + "]]></Schema>")
        + "</Table>";
  }

  private synchronized Path download(String range, String compression) throws IOException {
    long[] bounds =
        Splitter.onPattern("\\D")
            .omitEmptyStrings()
            .splitToStream(range)
            .mapToLong(Long::parseLong)
            .toArray();
    Path file = folder.resolve(bounds[0] + "-" + bounds[1] + "." + compression);
    if (!Files.exists(file)) {
      try (ProtobufRecordStreamWriter writer =
          new ProtobufRecordStreamWriter(
              schema,
              new BufferedOutputStream(Files.newOutputStream(file)),
              PlainUpload.compression(compression))) {
        for (long row = bounds[0]; row < bounds[0] + bounds[1]; row++) {
          writer.write(rows.get((int) (row % rows.size())));
        }
      }
    }
    return file;
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
