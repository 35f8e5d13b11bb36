package io.mcx.client.tunnel;

import com.google.gson.JsonObject;
import io.mcx.client.Endpoint;
import io.mcx.client.MaxCompute;
import io.mcx.client.schema.Partition;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A table, partition or result at the Tunnel endpoint, and what all its requests have in common.
 */
final class TunnelTarget {
  private static final String VERSION = "5";

  private final Endpoint endpoint;
  private final String resource;
  private final Partition partition;

  TunnelTarget(MaxCompute project, String resource, Partition partition) {
    this.endpoint = project.tunnel();
    this.resource = resource;
    this.partition = partition;
  }

  Endpoint endpoint() {
    return endpoint;
  }

  /** One request about a session, made once. */
  JsonObject call(String method, Map<String, String> parameters) {
    Map<String, String> headers =
        Map.of("x-odps-tunnel-version", VERSION, "odps-tunnel-date-transform", "v1");
    return endpoint.call(method, resource, withPartition(parameters), headers).json();
  }

  HttpURLConnection prepare(
      String method, Map<String, String> parameters, Map<String, String> headers)
      throws IOException {
    headers.put("x-odps-tunnel-version", VERSION);
    return endpoint.prepare(method, resource, withPartition(parameters), headers);
  }

  static String status(JsonObject session) {
    return session.get("Status").getAsString().toLowerCase(Locale.ROOT);
  }

  private Map<String, String> withPartition(Map<String, String> parameters) {
    Map<String, String> all = new HashMap<>(parameters);
    if (!partition.isNone()) {
      all.put("partition", partition.toString());
    }
    return all;
  }
}
