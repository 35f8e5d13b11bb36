package io.mcx.local.http;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Logger;

/** Checks each request's signature and project, and hands it to its part of the protocol. */
public final class Server implements AutoCloseable {
  /** Translation and H2 recurse once for each level of an expression. */
  private static final long STACK_BYTES = 64 << 20;

  private final Store store;
  private final AccessKey key;
  private final HttpServer http;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(null, task, "mcx-local", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });
  private final Instances instances;
  private final Uploads uploads;
  private final Downloads downloads;

  /** Port 0 picks a free one. */
  public Server(Store store, AccessKey key, Faults faults, int port) throws IOException {
    this.store = store;
    this.key = key;
    instances = new Instances(store, threads);
    uploads = new Uploads(store, faults);
    downloads = new Downloads(store, faults, instances);
    // Without it, each request takes 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    http =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    http.setExecutor(threads);
    http.createContext("/", this::handle);
    http.start();
  }

  public String address() {
    return "127.0.0.1:" + http.getAddress().getPort();
  }

  /** An exception that leaves this method drops the connection. */
  private void handle(HttpExchange exchange) throws IOException {
    Request request = new Request(exchange);
    try {
      key.verify(request);
      route(request);
    } catch (Refusal e) {
      request.refuse(e);
    } catch (UncheckedIOException e) {
      // The SDK repeats a 5xx for minutes, and a full disk stays full.
      request.refuse(
          new Refusal(400, "LocalDiskError", "The local project's disk failed: " + e.getCause()));
    } catch (RuntimeException e) {
      request.refuse(Refusal.invalid("The request cannot be carried out: " + e));
    }
    exchange.close();
  }

  private void route(Request request) throws IOException {
    if (!request.segment(0).equals("projects")
        || !request.segment(1).equalsIgnoreCase(Store.PROJECT)) {
      throw Refusal.missing(
          "NoSuchObject",
          request.segment(0).equals("projects")
              ? "The project " + request.segment(1)
              : request.path);
    } else if (request.isTunnel) {
      if (request.has("arrow")) {
        throw Refusal.unmodelled("the Arrow format");
      }
      if (request.has("uploads") || request.has("uploadid")) {
        uploads.handle(request);
      } else {
        downloads.handle(request);
      }
      return;
    }
    switch (request.segment(2)) {
      case "":
        project(request);
        break;
      case "tunnel":
        request.reply(200, "text/plain", address());
        break;
      case "tables":
        new Tables(store, request).handle();
        break;
      case "resources":
        new Resources(store, request).handle();
        break;
      case "registration":
        new Functions(store, request).handle();
        break;
      case "instances":
        instances.handle(request);
        break;
      case "authorization":
        if (!request.has("sign_bearer_token")) {
          throw request.unmodelled();
        }
        // For the log view's address, which clients print. The token opens nothing.
        request.replyXml(200, Xml.element("Authorization", Xml.text("Result", "none")));
        break;
      default:
        throw new Refusal(404, "NoSuchObject", request.unmodelled().getMessage());
    }
  }

  private void project(Request request) throws IOException {
    if (!request.is("GET")) {
      throw request.unmodelled();
    }
    StringBuilder properties = new StringBuilder();
    store
        .properties()
        .forEach(
            (name, value) ->
                properties.append(
                    Xml.element("Property", Xml.text("Name", name), Xml.text("Value", value))));
    request.setHeader("x-odps-owner", Request.OWNER);
    request.setHeader("x-odps-creation-time", Xml.date(0));
    request.setHeader("Last-Modified", Xml.date(0));
    request.replyXml(
        200,
        Xml.element(
            "Project",
            Xml.text("Name", Store.PROJECT),
            Xml.text("Owner", Request.OWNER),
            Xml.text("State", "AVAILABLE"),
            Xml.element("Properties", properties.toString())));
  }

  /** Forgets the sessions and instances that are older than a day. */
  public void expire() {
    instances.all.expire();
    uploads.sessions.expire();
    downloads.sessions.expire();
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, Duration.ofSeconds(5))) {
      Logger.getLogger("io.mcx").warning("A task did not stop in time.");
    }
  }
}
