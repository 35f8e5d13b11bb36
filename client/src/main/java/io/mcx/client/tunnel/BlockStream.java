package io.mcx.client.tunnel;

import static java.util.Objects.requireNonNull;

import io.mcx.client.record.RecordEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.Nullable;

/** One block on its way up. Closing it before {@link #finish} abandons it. */
public final class BlockStream implements AutoCloseable {
  private static final int CHUNK_BYTES = 128 << 10;

  private final TunnelTarget target;
  private final Map<String, String> parameters;
  private final Compression compression;
  @Nullable private HttpURLConnection connection;
  @Nullable private OutputStream body;

  BlockStream(TunnelTarget target, Map<String, String> parameters, Compression compression) {
    this.target = target;
    this.parameters = parameters;
    this.compression = compression;
  }

  /** Sends what the encoder holds, and clears it. */
  public void send(RecordEncoder encoder) {
    try {
      body().write(encoder.buffer(), 0, encoder.size());
      encoder.clear();
    } catch (IOException e) {
      throw target.endpoint().failure(e);
    }
  }

  /** Ends the block, and waits for the service to accept it. */
  public void finish() {
    try {
      body().close();
      target.endpoint().body(requireNonNull(connection)).close();
      connection = null;
    } catch (IOException e) {
      throw target.endpoint().failure(e);
    }
  }

  /** Connects with the first bytes, because the service drops a connection that stays idle. */
  private OutputStream body() throws IOException {
    if (body == null) {
      Map<String, String> headers = new HashMap<>();
      compression.announce("Content-Encoding", headers);
      connection = target.prepare("PUT", parameters, headers);
      connection.setDoOutput(true);
      connection.setChunkedStreamingMode(CHUNK_BYTES);
      body = compression.compress(connection.getOutputStream());
    }
    return body;
  }

  @Override
  public void close() {
    if (connection != null) {
      connection.disconnect();
    }
  }
}
