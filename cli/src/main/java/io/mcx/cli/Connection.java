package io.mcx.cli;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Settings;
import io.mcx.client.SettingsReader;
import io.mcx.local.LocalService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The settings of a command, with the local service running if they name it. */
final class Connection {
  private Connection() {}

  static void use(Mcx mcx, Consumer<Settings> work) {
    Optional<ZoneId> zone = Optional.ofNullable(mcx.zone).map(MaxCompute::parseZone);
    Consumer<Settings> zoned =
        settings -> work.accept(zone.map(settings::withZone).orElse(settings));
    if (mcx.local == null) {
      zoned.accept(
          new SettingsReader(mcx.environment)
              .config(mcx.config)
              .project(mcx.project)
              .endpoint(mcx.endpoint)
              .tunnelEndpoint(mcx.tunnelEndpoint)
              .read());
      return;
    } else if (mcx.config != null || mcx.endpoint != null || mcx.tunnelEndpoint != null) {
      throw McxException.usage(
          "--local cannot go with --config or an endpoint. Give one or the other.");
    }
    Path folder = mcx.local;
    try (LocalService service = LocalService.open(folder, () -> waiting(mcx, folder))) {
      zoned.accept(
          new SettingsReader(Map.of()).config(service.config()).project(mcx.project).read());
    } catch (IOException e) {
      throw McxException.cannot("use the local project " + folder, e);
    }
  }

  static void waiting(Mcx mcx, Path folder) {
    mcx.console.notice(
        "Waiting for another command on " + folder + ". `mcx serve` lets several share it.");
  }
}
