package io.mcx.local.http;

import com.google.common.base.Throwables;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.mcx.local.job.JobTask;
import io.mcx.local.model.Refusal;
import io.mcx.local.sql.SqlTask;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import javax.annotation.Nullable;
import org.w3c.dom.Element;

/** One submitted task, and what became of it. */
final class Instance {
  final String type;
  final String name;
  final String query;
  final long started = Instant.now().getEpochSecond();
  final CountDownLatch ended = new CountDownLatch(1);
  private final Map<String, String> properties = new HashMap<>();
  @Nullable private Thread worker;
  volatile String status = "Running";
  volatile Supplier<String> result = () -> "";
  @Nullable volatile Rows rows;
  volatile JsonObject counters = new JsonObject();

  Instance(Element task) {
    type = task.getTagName();
    name = Xml.first(task, "Name");
    query = Xml.first(task, "Query");
    Xml.all(task, "Property")
        .forEach(
            property -> properties.put(Xml.first(property, "Name"), Xml.first(property, "Value")));
  }

  private Map<String, String> jsonProperty(String key) {
    Map<String, String> values = new HashMap<>();
    JsonParser.parseString(properties.getOrDefault(key, "{}")).getAsJsonObject().entrySet().stream()
        .filter(entry -> entry.getValue().isJsonPrimitive())
        .forEach(entry -> values.put(entry.getKey(), entry.getValue().getAsString()));
    return values;
  }

  void run(Store store, Lease lease) {
    setWorker(Thread.currentThread());
    try {
      if (type.equals("LOT")) {
        counters = new JobTask(store, lease, jsonProperty("aliases")).run();
      } else {
        SqlTask task = new SqlTask(store, lease, jsonProperty("settings"));
        task.run(query)
            .ifPresent(
                found -> {
                  rows = found;
                  result = () -> task.text(found);
                });
      }
      status = "Success";
    } catch (Throwable e) {
      // Users' code runs here, and may throw anything.
      String text =
          e instanceof Refusal
              ? ((Refusal) e).taskText()
              : e instanceof StackOverflowError
                  ? Refusal.unmodelled("statements that are nested so deeply").taskText()
                  : "ODPS-0010000: The task failed - " + Throwables.getRootCause(e);
      result = () -> text;
      status = "Failed";
    } finally {
      setWorker(null);
      if (rows == null) {
        lease.close();
      }
      ended.countDown();
    }
  }

  private synchronized void setWorker(@Nullable Thread thread) {
    worker = thread;
  }

  synchronized void stop() {
    if (worker != null) {
      worker.interrupt();
    }
  }
}
