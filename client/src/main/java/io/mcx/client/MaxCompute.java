package io.mcx.client;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import io.mcx.client.schema.TableName;
import java.io.IOException;
import java.net.URI;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.annotation.Nullable;
import org.w3c.dom.Element;

/** A connection to one project, on the hosted service or the local one. Threads may share it. */
public final class MaxCompute {
  /** The zone of a project that names none. */
  public static final ZoneId DEFAULT_ZONE = ZoneId.of("Asia/Shanghai");

  public static final String ZONE_FLAG = "odps.sql.timezone";

  private final Settings settings;
  private final Endpoint rest;
  private final ZoneId zone;
  @Nullable private Endpoint tunnel;

  private MaxCompute(Settings settings, Endpoint rest, ZoneId zone) {
    this.settings = settings;
    this.rest = rest;
    this.zone = zone;
  }

  /** Checks the endpoint, the key and the project with one request, and fails within seconds. */
  public static MaxCompute connect(Settings settings) {
    Endpoint rest = new Endpoint(settings, settings.endpoint());
    Element project = Retry.call(() -> readProject(rest, settings));
    return new MaxCompute(settings, rest, settings.zone().orElseGet(() -> zoneOf(project)));
  }

  private static Element readProject(Endpoint rest, Settings settings) {
    try {
      return rest.call(
              "GET", "/projects/" + settings.project(), Map.of("properties", "all"), Map.of())
          .xml();
    } catch (ServiceException e) {
      if (e.isNotFound()) {
        throw McxException.usage(
            "The project "
                + settings.project()
                + " was not found at "
                + settings.endpoint()
                + ". Check its name and the endpoint: a project belongs to one region's endpoint.");
      }
      throw e.hasNoReply()
          ? e.adding(
              "Check the endpoint and the network: internal endpoints work only inside Alibaba Cloud.")
          : e;
    }
  }

  private static ZoneId zoneOf(Element project) {
    for (Element properties : Reply.children(project, "Properties")) {
      for (Element property : Reply.children(properties, "Property")) {
        String value = Reply.text(property, "Value");
        if (Reply.text(property, "Name").equals(ZONE_FLAG) && !value.isEmpty()) {
          return parseZone(value);
        }
      }
    }
    return DEFAULT_ZONE;
  }

  public static ZoneId parseZone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw McxException.usage(
          "'" + name + "' is not a time zone. Give --zone a name such as Asia/Shanghai or UTC.");
    }
  }

  public Settings settings() {
    return settings;
  }

  /** The zone of zone-less input and of exported times. Never the JVM's. */
  public ZoneId zone() {
    return zone;
  }

  /** Reads {@code table} or {@code project.table}. */
  public TableName tableName(String text) {
    return TableName.parse(text, settings.project());
  }

  Endpoint rest() {
    return rest;
  }

  public Catalog catalog() {
    return new Catalog(rest);
  }

  public Queries queries() {
    return new Queries(this);
  }

  public synchronized Endpoint tunnel() {
    if (tunnel == null) {
      tunnel = new Endpoint(settings, settings.tunnelEndpoint().orElseGet(this::routeTunnel));
    }
    return tunnel;
  }

  private String routeTunnel() {
    String host =
        rest.get("/projects/" + settings.project() + "/tunnel", Map.of("service", "")).text();
    return URI.create(settings.endpoint()).getScheme() + "://" + host.strip();
  }

  /** A new SDK client for this project, without the SDK's own retries and usage reports. */
  public Odps sdk() {
    Odps odps = new Odps(settings.credentials().account());
    odps.setEndpoint(settings.endpoint());
    odps.setDefaultProject(settings.project());
    odps.setUserAgent("mcx");
    odps.getRestClient().setRetryTimes(0);
    odps.getRestClient().disableDeprecatedLogger();
    return odps;
  }

  /** Makes one SDK call, and throws its failure as a {@link ServiceException}. */
  public <T> T attempt(Callable<T> sdkCall) {
    try {
      return sdkCall.call();
    } catch (McxException e) {
      throw e;
    } catch (Exception e) {
      // The SDK's lazy getters and iterators wrap their failures in RuntimeException.
      if (e instanceof OdpsException
          || e.getCause() instanceof OdpsException
          || e.getCause() instanceof IOException) {
        throw ServiceException.fromSdk(settings.endpoint(), e);
      }
      throw McxException.of(e);
    }
  }
}
