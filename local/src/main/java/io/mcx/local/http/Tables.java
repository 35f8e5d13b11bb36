package io.mcx.local.http;

import static java.util.stream.Collectors.joining;

import io.mcx.local.store.JsonFiles;
import io.mcx.local.store.Part;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import io.mcx.local.store.Table;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Lists and describes tables and partitions. */
final class Tables {
  private final Store store;
  private final Request request;

  Tables(Store store, Request request) {
    this.store = store;
    this.request = request;
  }

  void handle() throws IOException {
    if (!request.is("GET") || request.segments.size() > 4 || request.has("data")) {
      throw request.unmodelled();
    }
    if (request.segments.size() == 3) {
      request.replyPage(
          "Tables",
          store.tables(),
          request.parameter("name").toLowerCase(Locale.ROOT),
          table -> Xml.element("Table", summary(table)));
      return;
    }
    Table table = store.table(request.segment(3));
    Map<String, String> spec = Table.parseSpec(request.parameter("partition"));
    if (request.has("partitions")) {
      NavigableMap<String, Part> parts = new TreeMap<>();
      table.rows(table.values(spec, false)).parts.stream()
          .filter(part -> !part.values.isEmpty())
          .forEach(part -> parts.put(String.join("/", part.values), part));
      request.replyPage(
          "Partitions",
          parts,
          "",
          part ->
              Xml.element(
                  "Partition",
                  keys(table, part),
                  Xml.text("CreationTime", part.created),
                  Xml.text("LastDDLTime", part.created),
                  Xml.text("LastModifiedTime", part.modified)));
    } else if (request.has("partition")) {
      Part part = table.part(table.values(spec, true));
      request.replyXml(
          200,
          Xml.element(
              "Partition",
              keys(table, part),
              schema(
                  Map.of(
                      "createTime",
                      part.created,
                      "lastDDLTime",
                      part.created,
                      "lastModifiedTime",
                      part.modified,
                      "partitionSize",
                      part.bytes(),
                      "partitionRecordNum",
                      part.rows()))));
    } else {
      Rows rows = table.rows(List.of());
      request.setHeader("x-odps-owner", Request.OWNER);
      request.replyXml(
          200,
          Xml.element(
              "Table",
              summary(table),
              schema(
                  Map.of(
                      "columns",
                      table.columns(),
                      "partitionKeys",
                      table.keys,
                      "comment",
                      table.comment,
                      "owner",
                      Request.OWNER,
                      "createTime",
                      table.created,
                      "lastDDLTime",
                      table.created,
                      "lastModifiedTime",
                      table.modified,
                      "size",
                      rows.bytes(),
                      "lifecycle",
                      table.lifecycle,
                      "isVirtualView",
                      false))));
    }
  }

  private static String summary(Table table) {
    return Xml.text("Name", table.name)
        + Xml.text("TableId", table.id)
        + Xml.text("Owner", Request.OWNER)
        + Xml.text("Project", Store.PROJECT)
        + Xml.text("Comment", table.comment);
  }

  private static String schema(Map<String, Object> json) {
    return Xml.element("Schema format=\"Json\"", Xml.escape(JsonFiles.GSON.toJson(json)));
  }

  private static String keys(Table table, Part part) {
    return IntStream.range(0, table.keys.size())
        .mapToObj(
            i ->
                "<Column Name=\""
                    + Xml.escape(table.keys.get(i).name)
                    + "\" Value=\""
                    + Xml.escape(part.values.get(i))
                    + "\"/>")
        .collect(joining());
  }
}
