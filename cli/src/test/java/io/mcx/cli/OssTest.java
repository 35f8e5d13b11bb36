package io.mcx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real OSS client, against a fake on loopback. */
class OssTest extends ProjectFixture {
  private final Map<String, byte[]> objects = new ConcurrentHashMap<>();
  private final List<String> methods = new CopyOnWriteArrayList<>();
  private final ByteArrayOutputStream parts = new ByteArrayOutputStream();
  private volatile boolean denyParts;
  private HttpServer oss;

  @BeforeEach
  void startOss() throws IOException {
    oss = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    oss.createContext("/", this::handle);
    oss.start();
    environment.put("MCX_OSS_ENDPOINT", "http://127.0.0.1:" + oss.getAddress().getPort());
    sql("create table t as select repeat(s, 3000000) s from values ('a'), ('b'), ('c') v (s)");
  }

  @AfterEach
  void stopOss() {
    oss.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    String method = exchange.getRequestMethod();
    methods.add(method);
    String reply = "<Result><UploadId>1</UploadId><ETag>e</ETag></Result>";
    if (method.equals("PUT")) {
      parts.write(body);
      exchange.getResponseHeaders().set("ETag", "e");
      reply =
          denyParts ? "<Error><Code>AccessDenied</Code><Message>No right</Message></Error>" : "";
    } else if (method.equals("POST") && exchange.getRequestURI().getQuery().contains("uploadId")) {
      objects.put(exchange.getRequestURI().getPath(), parts.toByteArray());
    }
    exchange.sendResponseHeaders(
        denyParts && method.equals("PUT") ? 403 : 200, reply.isEmpty() ? -1 : reply.length());
    exchange.getResponseBody().write(reply.getBytes(UTF_8));
    exchange.close();
  }

  @Test
  void sendsPartsAndCompletes() {
    mcx("export", "t", "--output", "oss://bucket/day/t.tsv").ok();
    assertThat(methods).containsExactly("POST", "PUT", "PUT", "POST");
    assertThat(
            new String(objects.get("/bucket/day/t.tsv"), UTF_8)
                .equals(
                    Stream.of("a", "b", "c")
                        .map(letter -> letter.repeat(3_000_000) + "\n")
                        .collect(joining("", "s\n", ""))))
        .isTrue();
  }

  /** As a process, so that it has only the libraries that are shipped. */
  @Test
  void aRefusalIsReadableAbortsAndLeavesNoState() throws Exception {
    denyParts = true;
    Run.process(
            process(
                "-Xmx128m",
                "export",
                "t",
                "--output",
                "oss://bucket/day/",
                "--incremental",
                folder.resolve("state")))
        .fails(1, "AccessDenied", "No right");
    assertThat(methods).containsExactly("POST", "PUT", "DELETE");
    assertThat(folder.resolve("state")).doesNotExist();
  }
}
