package io.mcx.client;

import java.net.URI;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * Where a project is, and the key that opens it. {@link SettingsReader} finds these as mcx does.
 */
public final class Settings {
  private final Credentials credentials;
  private final String project;
  private final String endpoint;
  @Nullable private final String tunnelEndpoint;
  @Nullable private final ZoneId zone;
  private final Map<String, String> sqlFlags;

  public Settings(Credentials credentials, String project, String endpoint) {
    this(credentials, project, endpoint, null, null, Map.of());
  }

  Settings(
      Credentials credentials,
      String project,
      String endpoint,
      @Nullable String tunnelEndpoint,
      @Nullable ZoneId zone,
      Map<String, String> sqlFlags) {
    if (!project.matches("[A-Za-z]\\w*")) {
      throw McxException.usage(
          "'" + project + "' is not a project name: it takes letters, digits and _.");
    }
    this.credentials = credentials;
    this.project = project;
    this.endpoint = checkUrl(endpoint);
    this.tunnelEndpoint = tunnelEndpoint == null ? null : checkUrl(tunnelEndpoint);
    this.zone = zone;
    this.sqlFlags = Map.copyOf(sqlFlags);
  }

  /** Without it, the service is asked for its Tunnel. */
  public Settings withTunnelEndpoint(String url) {
    return new Settings(credentials, project, endpoint, url, zone, sqlFlags);
  }

  /** Without it, the project's zone applies. */
  public Settings withZone(ZoneId id) {
    return new Settings(credentials, project, endpoint, tunnelEndpoint, id, sqlFlags);
  }

  public Settings withProject(String name) {
    return new Settings(credentials, name, endpoint, tunnelEndpoint, zone, sqlFlags);
  }

  private static String checkUrl(String url) {
    if (!url.matches("https?://[\\w.\\-\\[\\]:]+(/[\\w./-]*)?")) {
      throw McxException.usage(
          "'"
              + url
              + "' is not an endpoint. It looks like https://service.REGION.maxcompute.aliyun.com/api.");
    }
    return url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
  }

  public Credentials credentials() {
    return credentials;
  }

  public String project() {
    return project;
  }

  public String endpoint() {
    return endpoint;
  }

  public Optional<String> tunnelEndpoint() {
    return Optional.ofNullable(tunnelEndpoint);
  }

  public Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }

  /** The {@code set.KEY=VALUE} lines of the configuration file, which go with every statement. */
  public Map<String, String> sqlFlags() {
    return sqlFlags;
  }

  /** Tells services apart in journals and states. A local one changes its port, but not its id. */
  public String serviceIdentity() {
    String host = String.valueOf(URI.create(endpoint).getHost());
    return host.equals("127.0.0.1") ? "local:" + credentials.id() : host;
  }
}
