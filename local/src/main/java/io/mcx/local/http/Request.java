package io.mcx.local.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.sun.net.httpserver.HttpExchange;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.JsonFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.apache.commons.io.input.CountingInputStream;

/** One request, and its reply. */
final class Request {
  static final String OWNER = "ALIYUN$local";
  private static final String REST_PREFIX = "/api";
  private static final int MAX_SMALL_BODY_BYTES = 16 << 20;
  private static final int PAGE_SIZE = 1_000;

  final HttpExchange exchange;
  final String method;
  final boolean isTunnel;
  /** Without the REST endpoint's own path. */
  final String path;

  final List<String> segments;
  final NavigableMap<String, String> parameters = new TreeMap<>();

  Request(HttpExchange exchange) {
    this.exchange = exchange;
    method = exchange.getRequestMethod();
    String whole = URLDecoder.decode(exchange.getRequestURI().getRawPath(), UTF_8);
    isTunnel = !whole.startsWith(REST_PREFIX);
    path = isTunnel ? whole : whole.substring(REST_PREFIX.length());
    segments = Splitter.on('/').omitEmptyStrings().splitToList(path);
    for (String pair :
        Splitter.on('&')
            .omitEmptyStrings()
            .split(Objects.toString(exchange.getRequestURI().getRawQuery(), ""))) {
      String[] halves = pair.split("=", 2);
      parameters.put(
          URLDecoder.decode(halves[0], UTF_8),
          halves.length == 2 ? URLDecoder.decode(halves[1], UTF_8) : "");
    }
    setHeader("x-odps-request-id", Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }

  /** Empty if the path is shorter. */
  String segment(int index) {
    return Iterables.get(segments, index, "");
  }

  boolean has(String parameter) {
    return parameters.containsKey(parameter);
  }

  boolean is(String verb) {
    return method.equals(verb);
  }

  String parameter(String name) {
    return parameters.getOrDefault(name, "");
  }

  /** Empty if it is absent. The server reads headers as Latin-1, and clients write UTF-8. */
  String header(String name) {
    return new String(
        Objects.toString(exchange.getRequestHeaders().getFirst(name), "").getBytes(ISO_8859_1),
        UTF_8);
  }

  void setHeader(String name, Object value) {
    exchange
        .getResponseHeaders()
        .set(name, new String(value.toString().getBytes(UTF_8), ISO_8859_1));
  }

  /** The body, which fails once it passes the limit. */
  InputStream body(long limit) {
    Refusal tooLarge =
        new Refusal(413, "EntityTooLarge", "The body is larger than " + (limit >> 20) + " MB.");
    if (!header("Content-Length").isEmpty() && Long.parseLong(header("Content-Length")) > limit) {
      throw tooLarge;
    }
    return new CountingInputStream(exchange.getRequestBody()) {
      @Override
      protected synchronized void afterRead(int count) {
        super.afterRead(count);
        if (getByteCount() > limit) {
          throw tooLarge;
        }
      }
    };
  }

  byte[] smallBody() throws IOException {
    return body(MAX_SMALL_BODY_BYTES).readAllBytes();
  }

  Refusal unmodelled() {
    return Refusal.unmodelled(
        method + " " + path + (parameters.isEmpty() ? "" : " with " + parameters.keySet()));
  }

  void reply(int status, String contentType, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    setHeader("Content-Type", contentType);
    boolean empty = bytes.length == 0 || is("HEAD");
    exchange.sendResponseHeaders(status, empty ? -1 : bytes.length);
    if (!empty) {
      exchange.getResponseBody().write(bytes);
    }
  }

  void replyEmpty(int status) throws IOException {
    reply(status, "text/plain", "");
  }

  void replyXml(int status, String xml) throws IOException {
    reply(status, "application/xml", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml);
  }

  void replyJson(Object json) throws IOException {
    reply(200, "application/json", JsonFiles.GSON.toJson(json));
  }

  /** The entries after the request's marker, up to a page of them. */
  <T> void replyPage(
      String root, NavigableMap<String, T> entries, String prefix, Function<T, String> xml)
      throws IOException {
    int size =
        parameter("maxitems").matches("[1-9]\\d{0,2}")
            ? Integer.parseInt(parameter("maxitems"))
            : PAGE_SIZE;
    List<String> keys =
        entries.tailMap(parameter("marker"), false).keySet().stream()
            .filter(key -> key.startsWith(prefix))
            .limit(size + 1L)
            .collect(toList());
    replyXml(
        200,
        Xml.element(
            root,
            Xml.text("Marker", keys.size() > size ? keys.get(size - 1) : ""),
            Xml.text("MaxItems", size),
            keys.stream().limit(size).map(entries::get).map(xml).collect(joining())));
  }

  void refuse(Refusal refusal) throws IOException {
    if (isTunnel) {
      reply(
          refusal.status(),
          "application/json",
          JsonFiles.GSON.toJson(Map.of("Code", refusal.code(), "Message", refusal.getMessage())));
    } else {
      replyXml(
          refusal.status(),
          Xml.element(
              "Error",
              Xml.text("Code", refusal.code()),
              Xml.text("Message", refusal.getMessage()),
              Xml.text("RequestId", exchange.getResponseHeaders().getFirst("x-odps-request-id")),
              Xml.text("HostId", "127.0.0.1")));
    }
  }
}
