package io.mcx.local.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.google.common.util.concurrent.Uninterruptibles;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.JsonFiles;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Takes SQL and MapReduce tasks, and answers questions about them. */
final class Instances {
  /** Clients poll at intervals of seconds. Waiting here lets a short task be seen at once. */
  private static final Duration FIRST_WAIT = Duration.ofSeconds(2);

  final Expiring<Instance> all = new Expiring<>();
  private final Store store;
  private final Executor threads;

  Instances(Store store, Executor threads) {
    this.store = store;
    this.threads = threads;
  }

  Instance get(String id) {
    return all.find(id).orElseThrow(() -> Refusal.missing("NoSuchObject", "The instance " + id));
  }

  void handle(Request request) throws IOException {
    if (request.is("POST") && request.segments.size() == 3) {
      submit(request);
    } else if (request.is("PUT") && !request.has("info")) {
      get(request.segment(3)).stop();
      request.replyEmpty(200);
    } else if (request.is("GET") && request.segments.size() == 4) {
      describe(request, get(request.segment(3)));
    } else {
      throw request.unmodelled();
    }
  }

  private void submit(Request request) throws IOException {
    Element job = Xml.parse(request.smallBody());
    List<Element> tasks =
        Stream.of("SQL", "LOT").flatMap(type -> Xml.all(job, type).stream()).collect(toList());
    if (tasks.size() != 1) {
      throw Refusal.unmodelled("instances other than one SQL or MapReduce task");
    }
    String id = Expiring.newId();
    Instance instance = new Instance(tasks.get(0));
    Lease lease = store.lease();
    all.put(id, instance, lease);
    threads.execute(() -> instance.run(store, lease));
    Uninterruptibles.awaitUninterruptibly(instance.ended, FIRST_WAIT);
    request.setHeader("Location", "/api" + request.path + "/" + id);
    request.replyEmpty(201);
  }

  private static void describe(Request request, Instance instance) throws IOException {
    String state = Xml.text("Status", instance.ended.getCount() == 0 ? "Terminated" : "Running");
    String name = Xml.text("Name", instance.name);
    request.setHeader("x-odps-owner", Request.OWNER);
    request.setHeader("x-odps-start-time", Xml.date(instance.started));
    request.setHeader("x-odps-end-time", Xml.date(Instant.now().getEpochSecond()));
    if (request.has("taskstatus") || request.has("result")) {
      String result =
          request.has("result")
              ? Xml.element(
                  "Result Transform=\"Base64\" Format=\"text\"",
                  Base64.getEncoder().encodeToString(instance.result.get().getBytes(UTF_8)))
              : "";
      request.replyXml(
          200,
          Xml.element(
              "Instance",
              state,
              Xml.element(
                  "Tasks",
                  Xml.element(
                      "Task Type=\"" + instance.type + "\"",
                      name,
                      Xml.text("Status", instance.status),
                      result))));
    } else if (request.has("source")) {
      request.replyXml(
          200,
          Xml.element(
              "Job",
              Xml.text("Priority", 9),
              Xml.element(
                  "Tasks", Xml.element(instance.type, name, Xml.text("Query", instance.query)))));
    } else if (request.has("instanceprogress")) {
      request.replyXml(200, "<Progress/>");
    } else if (request.has("instancesummary")) {
      request.replyJson(
          Map.of(
              "Instance",
              Map.of(
                  "Summary",
                  "",
                  "JsonSummary",
                  JsonFiles.GSON.toJson(
                      Map.of("Stages", Map.of("M1", Map.of("UserCounters", instance.counters)))))));
    } else if (Stream.of("summary", "info", "instancedetail", "cached", "instancequota")
        .anyMatch(request::has)) {
      throw new Refusal(404, "NoSuchObject", request.unmodelled().getMessage());
    } else {
      request.replyXml(200, Xml.element("Instance", state));
    }
  }
}
