package io.mcx.client;

import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * Finds settings, strongest first: what is set here; the configuration file; the environment;
 * {@code ~/.odpscmd/odps_config.ini}. An id and its secret come from one source.
 */
public final class SettingsReader {
  private static final String ID = "access_id";
  private static final String SECRET = "access_key";
  private static final String TOKEN = "sts_token";
  private static final String PROJECT = "project_name";
  private static final String ENDPOINT = "end_point";
  private static final String TUNNEL = "tunnel_endpoint";
  private static final String FLAG_PREFIX = "set.";
  private static final String HINT =
      " Or add --local DIR to work on a local project, without an account.";

  private final Map<String, String> environment;
  private final Source options = new Source("the options");
  @Nullable private Path config;

  public SettingsReader(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The folder for journals and the audit log: {@code MCX_HOME}, or {@code ~/.mcx}. */
  public static Path mcxHome(Map<String, String> environment) {
    String home = environment.getOrDefault("MCX_HOME", "");
    return home.isEmpty() ? userHome(environment).resolve(".mcx") : Path.of(home);
  }

  private static Path userHome(Map<String, String> environment) {
    return Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
  }

  /** An odpscmd {@code odps_config.ini}. */
  public SettingsReader config(@Nullable Path file) {
    config = file;
    return this;
  }

  public SettingsReader project(@Nullable String name) {
    options.put(PROJECT, name);
    return this;
  }

  public SettingsReader endpoint(@Nullable String url) {
    options.put(ENDPOINT, url);
    return this;
  }

  public SettingsReader tunnelEndpoint(@Nullable String url) {
    options.put(TUNNEL, url);
    return this;
  }

  public Settings read() {
    List<Source> sources = new ArrayList<>(List.of(options));
    if (config != null) {
      sources.add(file(config));
    }
    sources.add(
        variables(Map.of(ID, "ACCESS_ID", SECRET, "ACCESS_KEY"), "ACCESS_ID and ACCESS_KEY"));
    sources.add(
        variables(
            Map.of(
                ID, "ALIBABA_CLOUD_ACCESS_KEY_ID",
                SECRET, "ALIBABA_CLOUD_ACCESS_KEY_SECRET",
                TOKEN, "ALIBABA_CLOUD_SECURITY_TOKEN",
                PROJECT, "MCX_PROJECT",
                ENDPOINT, "MCX_ENDPOINT",
                TUNNEL, "MCX_TUNNEL_ENDPOINT"),
            "ALIBABA_CLOUD_ACCESS_KEY_ID and ALIBABA_CLOUD_ACCESS_KEY_SECRET"));
    Path usual = userHome(environment).resolve(".odpscmd/odps_config.ini");
    if (Files.exists(usual)
        && !Stream.of(ID, PROJECT, ENDPOINT).allMatch(key -> first(sources, key).isPresent())) {
      sources.add(file(usual));
    }
    return resolve(sources);
  }

  private static Settings resolve(List<Source> sources) {
    Credentials credentials = credentials(sources);
    String project =
        required(sources, PROJECT, "No project is set. Give --project, MCX_PROJECT, or");
    String endpoint =
        required(sources, ENDPOINT, "No endpoint is set. Give --endpoint, MCX_ENDPOINT, or");
    // A weaker source's Tunnel belongs to that source's endpoint, which may be another service.
    List<Source> sameService = new ArrayList<>(sources);
    sameService.removeIf(
        source ->
            source.values.containsKey(ENDPOINT) && !endpoint.equals(source.values.get(ENDPOINT)));
    Map<String, String> flags = new HashMap<>();
    for (Source source : sameService) {
      source.values.forEach(
          (key, value) -> {
            if (key.startsWith(FLAG_PREFIX)) {
              flags.putIfAbsent(key.substring(FLAG_PREFIX.length()), value);
            }
          });
    }
    return new Settings(
        credentials, project, endpoint, first(sameService, TUNNEL).orElse(null), null, flags);
  }

  private static Credentials credentials(List<Source> sources) {
    for (Source source : sources) {
      String id = source.values.get(ID);
      String secret = source.values.get(SECRET);
      if (id != null && secret != null) {
        return new Credentials(id, secret, source.values.get(TOKEN));
      } else if (id != null || secret != null) {
        throw McxException.usage(
            "Only one of "
                + source.keyNames
                + " is set. An id and its secret must come from one place.");
      }
    }
    throw McxException.usage(
        "No access key is set. Give --config odps_config.ini, or set ACCESS_ID and ACCESS_KEY."
            + HINT);
  }

  private static String required(List<Source> sources, String key, String advice) {
    return first(sources, key)
        .orElseThrow(() -> McxException.usage(advice + " " + key + " in --config." + HINT));
  }

  private static Optional<String> first(List<Source> sources, String key) {
    for (Source source : sources) {
      if (source.values.containsKey(key)) {
        return Optional.of(source.values.get(key));
      }
    }
    return Optional.empty();
  }

  private Source variables(Map<String, String> names, String keyNames) {
    Source source = new Source(keyNames);
    names.forEach((key, variable) -> source.put(key, environment.get(variable)));
    return source;
  }

  private static Source file(Path path) {
    Source source = new Source("access_id and access_key in " + path);
    int number = 0;
    for (String line : Splitter.on('\n').trimResults().split(TextFiles.read(path))) {
      number++;
      if (line.isEmpty() || "#;![".indexOf(line.charAt(0)) >= 0) {
        continue;
      }
      int equals = line.indexOf('=');
      if (equals < 0) {
        // The line may be a secret, so it is not shown.
        throw McxException.usage(
            path + ", line " + number + ": expected key=value, or a comment after #.");
      }
      String value = line.substring(equals + 1).replaceFirst("\\s#.*", "").strip();
      if (value.matches("\".*\"|'.*'")) {
        value = value.substring(1, value.length() - 1);
      }
      source.put(line.substring(0, equals).strip().toLowerCase(Locale.ROOT), value);
    }
    return source;
  }

  private static final class Source {
    private final String keyNames;
    private final Map<String, String> values = new HashMap<>();

    Source(String keyNames) {
      this.keyNames = keyNames;
    }

    /** An empty value, as in odpscmd's template, is unset. */
    void put(String key, @Nullable String value) {
      if (value != null && !value.isBlank()) {
        values.put(key, value.strip());
      }
    }
  }
}
