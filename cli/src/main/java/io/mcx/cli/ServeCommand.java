package io.mcx.cli;

import io.mcx.client.McxException;
import io.mcx.local.LocalService;
import io.mcx.local.http.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Keep a local project running for odpscmd, PyODPS and other mcx commands.",
    footer = {
      "",
      "Examples:",
      "  mcx serve --local my-project",
      "  odpscmd --config=my-project/odps_config.ini"
    })
final class ServeCommand implements Runnable {
  private final Mcx mcx;

  @Option(
      names = "--port",
      paramLabel = "N",
      order = 1,
      description = "On 127.0.0.1. The default, 0, picks a free one.")
  int port;

  @Option(
      names = "--fault",
      paramLabel = "FAULT=N",
      order = 2,
      description = "For tests: fail the next N times. One of ${COMPLETION-CANDIDATES}.",
      completionCandidates = FaultNames.class)
  Map<Fault, Integer> faults = new LinkedHashMap<>();

  ServeCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    Path folder = mcx.local;
    if (folder == null || port < 0 || port > 65_535) {
      throw McxException.usage("serve needs --local DIR, and a --port from 0 to 65535.");
    }
    try (LocalService service =
        LocalService.serve(folder, port, () -> Connection.waiting(mcx, folder))) {
      faults.forEach((fault, times) -> service.faults().inject(fault, 0, times));
      mcx.console.result(service.address());
      mcx.console.report("address", service.address());
      mcx.console.flush();
      mcx.console.notice(
          "Clients connect with " + service.config() + ". Ctrl-C stops the service.");
      new CountDownLatch(1).await();
    } catch (IOException e) {
      throw McxException.cannot("serve " + folder + (port == 0 ? "" : " on port " + port), e);
    } catch (InterruptedException stopped) {
      mcx.console.notice("Stopped.");
    }
  }

  static final class FaultNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(Fault.values())
          .map(fault -> fault.name().toLowerCase(Locale.ROOT))
          .iterator();
    }
  }
}
