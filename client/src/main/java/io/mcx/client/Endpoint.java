package io.mcx.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.commons.transport.DefaultTransport;
import com.aliyun.odps.commons.transport.Request;
import com.aliyun.odps.rest.RestClient;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.Map;

/**
 * Requests to the REST or the Tunnel endpoint, built and signed by the SDK. They go over our own
 * connections, since SDK 0.40.8 sends 1,496-byte chunks, repeats commits, and waits 130 seconds
 * between the tries of a GET.
 */
public final class Endpoint {
  private static final int CONNECT_TIMEOUT_MILLIS = 5_000;
  private static final int READ_TIMEOUT_MILLIS = 300_000;
  private static final int MAX_ERROR_BYTES = 1 << 16;

  private final RestClient signer = new RestClient(new DefaultTransport());
  private final String url;

  Endpoint(Settings settings, String url) {
    this.url = url;
    signer.setAccount(settings.credentials().account());
    signer.setEndpoint(url);
    signer.setDefaultProject(settings.project());
    signer.setUserAgent("mcx");
  }

  /** A signed connection that is not yet open. A parameter with an empty value is a flag. */
  public HttpURLConnection prepare(
      String method, String resource, Map<String, String> parameters, Map<String, String> headers)
      throws IOException {
    Map<String, String> signed = new HashMap<>(headers);
    if (!method.equals("GET")) {
      // The JDK would add a type of its own, which the signature does not cover.
      signed.put("Content-Type", "application/octet-stream");
    }
    Request request = signer.buildRequest(resource, method, new HashMap<>(parameters), signed);
    HttpURLConnection connection = (HttpURLConnection) request.getURI().toURL().openConnection();
    connection.setRequestMethod(method);
    connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
    connection.setReadTimeout(READ_TIMEOUT_MILLIS);
    connection.setInstanceFollowRedirects(false);
    request.getHeaders().forEach(connection::setRequestProperty);
    return connection;
  }

  /** The body of a 2xx reply. Any other reply is thrown. */
  public InputStream body(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    if (status / 100 == 2) {
      return connection.getInputStream();
    }
    try (InputStream error = connection.getErrorStream()) {
      String text = error == null ? "" : new String(error.readNBytes(MAX_ERROR_BYTES), UTF_8);
      String message = field(text, "Message");
      throw ServiceException.replied(
          status, field(text, "Code"), message.isEmpty() ? "no details" : message);
    }
  }

  /** One request without a body, made once. */
  public Reply call(
      String method, String resource, Map<String, String> parameters, Map<String, String> headers) {
    try {
      HttpURLConnection connection = prepare(method, resource, parameters, headers);
      if (method.equals("POST")) {
        // In streaming mode the JDK never repeats a POST by itself, which could repeat a commit.
        connection.setDoOutput(true);
        connection.setFixedLengthStreamingMode(0);
      }
      try (InputStream body = body(connection)) {
        return new Reply(body.readAllBytes(), connection.getHeaderField("Date"));
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A GET, repeated if need be. */
  public Reply get(String resource, Map<String, String> parameters) {
    return Retry.call(() -> call("GET", resource, parameters, Map.of()));
  }

  public ServiceException failure(IOException cause) {
    return ServiceException.noReply(url, cause);
  }

  /** REST errors are XML, Tunnel's are JSON, and a proxy's are anything. */
  private static String field(String error, String name) {
    Reply reply = new Reply(error.getBytes(UTF_8), null);
    try {
      if (!error.stripLeading().startsWith("{")) {
        return Reply.text(reply.xml(), name);
      }
      JsonElement value = reply.json().get(name);
      return value == null || !value.isJsonPrimitive() ? "" : value.getAsString();
    } catch (McxException unreadable) {
      return "";
    }
  }
}
