package io.mcx.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.Instance;
import com.aliyun.odps.task.SQLTask;
import io.mcx.client.tunnel.DownloadSession;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.w3c.dom.Element;

/** Runs SQL as tasks, and opens their results. */
public final class Queries {
  private static final String TASK = "mcx";
  private static final long LONGEST_POLL_MILLIS = 2_000;
  private static final int MAX_STATEMENT_BYTES = 2 << 20;

  /** Parse and semantic errors: the same statement would fail again. */
  private static final String COMPILE_ERROR = "ODPS-013";

  private final MaxCompute project;

  Queries(MaxCompute project) {
    this.project = project;
  }

  /** Runs a statement that may change rows, once, and returns the text of its result. */
  public String execute(String sql, Map<String, String> flags) {
    try {
      return resultText(finish(submit(sql, flags)));
    } catch (ServiceException e) {
      if (!e.isInconclusive()) {
        throw e;
      }
      throw new McxException(
          McxException.Kind.UNKNOWN,
          e.getMessage()
              + " The statement may have run: look at its table before running it again.",
          e);
    }
  }

  /** Runs a statement that is safe to repeat, such as DDL with IF NOT EXISTS. */
  public void executeRepeatable(String sql, Map<String, String> flags) {
    finish(Retry.call(() -> submit(sql, flags)));
  }

  /** Runs a query and opens all of its result, never just the first 10,000 rows. */
  public DownloadSession select(String sql, Map<String, String> flags) {
    Instance instance = finish(Retry.call(() -> submit(sql, flags)));
    try {
      return DownloadSession.ofResult(project, instance.getId());
    } catch (ServiceException e) {
      throw e.isInconclusive() || e.isThrottled()
          ? e
          : McxException.failed(
              e.getMessage()
                  + " The whole result cannot be read, and mcx does not settle for its"
                  + " first 10,000 rows. Ask the project's owner to allow downloads.");
    }
  }

  private Instance submit(String sql, Map<String, String> flags) {
    if (sql.getBytes(UTF_8).length > MAX_STATEMENT_BYTES) {
      throw McxException.refused(
          "The statement is longer than MaxCompute's limit of 2 MB. Split it.");
    }
    Map<String, String> hints = new HashMap<>(project.settings().sqlFlags());
    project.settings().zone().ifPresent(zone -> hints.put(MaxCompute.ZONE_FLAG, zone.getId()));
    hints.putAll(flags);
    return project.attempt(
        () ->
            SQLTask.run(
                project.sdk(), project.settings().project(), sql + "\n;", TASK, hints, null));
  }

  private Instance finish(Instance instance) {
    try {
      for (long wait = 10;
          !status(ask(instance, Map.of())).equals("terminated");
          wait += wait / 2) {
        wait = Math.min(wait, LONGEST_POLL_MILLIS);
        Retry.sleep(wait);
      }
    } finally {
      if (Thread.currentThread().isInterrupted()) {
        // A query that nobody waits for is still paid for.
        project.attempt(
            () -> {
              instance.stop();
              return instance;
            });
      }
    }
    Element task =
        (Element) ask(instance, Map.of("taskstatus", "")).getElementsByTagName("Task").item(0);
    if (task == null || !status(task).equals("success")) {
      String error = resultText(instance).strip();
      throw error.contains(COMPILE_ERROR)
          ? McxException.refused(error)
          : McxException.failed(error);
    }
    return instance;
  }

  /** The SDK's own getters read a status by the JVM's locale, and a result by its charset. */
  private Element ask(Instance instance, Map<String, String> question) {
    return project
        .rest()
        .get("/projects/" + instance.getProject() + "/instances/" + instance.getId(), question)
        .xml();
  }

  private static String status(Element of) {
    return Reply.text(of, "Status").toLowerCase(Locale.ROOT);
  }

  private String resultText(Instance instance) {
    Element result =
        (Element) ask(instance, Map.of("result", "")).getElementsByTagName("Result").item(0);
    if (result == null) {
      return "";
    }
    return result.getAttribute("Transform").equalsIgnoreCase("Base64")
        ? new String(Base64.getMimeDecoder().decode(result.getTextContent()), UTF_8)
        : result.getTextContent();
  }
}
