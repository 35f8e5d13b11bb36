package io.mcx.cli;

import io.mcx.client.McxException;
import io.mcx.client.SettingsReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.commons.lang.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command line: the common options, the subcommands, and the exit codes. */
@Command(
    name = "mcx",
    sortOptions = false,
    synopsisSubcommandLabel = "COMMAND",
    abbreviateSynopsis = true,
    description = "Extensions for Alibaba MaxCompute: load Parquet, export tables, run scripts.",
    footer = {
      "",
      "Examples:",
      "  mcx demo",
      "  mcx upload data/ --table orders --config odps_config.ini",
      "  mcx export orders --output orders.xlsx --local my-project",
      "  mcx upload --help",
      "",
      "Exit codes: 0 done, 1 failed (safe to run again), 2 wrong usage or settings,",
      "3 data or target refused, 4 a commit's outcome is unknown."
    })
final class Mcx implements Runnable {
  private static final List<String> COMMANDS =
      List.of("demo", "inspect", "upload", "export", "run", "sql", "serve", "completion");
  private static final int COMMON = 100;

  final Console console;
  final Map<String, String> environment;
  /** The checkout or the distribution. */
  final Path root;

  @Option(
      names = "--local",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      order = COMMON,
      description = "Work on the local project in DIR, without an account.")
  @Nullable
  Path local;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      order = COMMON + 1,
      description = "An odps_config.ini, as for odpscmd.")
  @Nullable
  Path config;

  @Option(
      names = "--project",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      order = COMMON + 2,
      description = "The project (MCX_PROJECT).")
  @Nullable
  String project;

  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      order = COMMON + 3,
      description = "The project's endpoint (MCX_ENDPOINT).")
  @Nullable
  String endpoint;

  @Option(
      names = "--tunnel-endpoint",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      order = COMMON + 4,
      description = "By default, the service names it.")
  @Nullable
  String tunnelEndpoint;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      scope = ScopeType.INHERIT,
      order = COMMON + 5,
      description = "The zone of times. By default, the project's.")
  @Nullable
  String zone;

  @Option(
      names = "--json",
      scope = ScopeType.INHERIT,
      order = COMMON + 6,
      description = "Print one JSON report.")
  boolean json;

  @Option(
      names = {"-q", "--quiet"},
      scope = ScopeType.INHERIT,
      order = COMMON + 7,
      description = "Print only results and errors.")
  boolean quiet;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      order = COMMON + 8,
      description = "Show retries, library logs and stack traces.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = COMMON + 9,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      order = COMMON + 10,
      description = "Show the version.")
  boolean version;

  Mcx(Console console, Map<String, String> environment, Path root) {
    this.console = console;
    this.environment = environment;
    this.root = root;
  }

  /** Returns the exit code. */
  int run(String... arguments) {
    int status = 0;
    String error = null;
    try {
      execute(arguments);
      console.flush();
    } catch (RuntimeException | Error e) {
      if (console.hasLostReader()) {
        return 0;
      }
      McxException failure = McxException.of(e);
      status = exitCode(failure.kind());
      error = failure.getMessage();
      if (verbose) {
        e.printStackTrace(console.err);
      }
    }
    try {
      console.finish(status, error);
    } catch (McxException unwritable) {
      status = status == 0 ? 1 : status;
    }
    if (error != null) {
      console.err.println("mcx: " + Console.printable(error));
    }
    return status;
  }

  private static int exitCode(McxException.Kind kind) {
    switch (kind) {
      case USAGE:
        return 2;
      case REFUSED:
        return 3;
      case UNKNOWN:
        return 4;
      default:
        return 1;
    }
  }

  void execute(String[] arguments) {
    // Building a subcommand's model takes time, so only those that the line names are built.
    List<String> named = new ArrayList<>(COMMANDS);
    named.retainAll(List.of(arguments));
    CommandLine line = commandLine(named.isEmpty() ? COMMANDS : named);
    try {
      List<CommandLine> chosen = line.parseArgs(arguments).asCommandLineList();
      CommandLine last = chosen.get(chosen.size() - 1);
      if (help) {
        console.result(last.getUsageMessage().stripTrailing());
      } else {
        console.configure(quiet, json);
        last.<Runnable>getCommand().run();
      }
    } catch (ParameterException e) {
      console.configure(false, List.of(arguments).contains("--json"));
      throw McxException.usage(
          e.getMessage()
              + "."
              + suggestion(e)
              + " See `"
              + e.getCommandLine().getCommandSpec().qualifiedName()
              + " --help`.");
    }
  }

  /** The option or subcommand that is spelled most like the unknown one. */
  private static String suggestion(ParameterException failure) {
    if (!(failure instanceof CommandLine.UnmatchedArgumentException)) {
      return "";
    }
    String typed =
        ((CommandLine.UnmatchedArgumentException) failure)
            .getUnmatched()
            .get(0)
            .replaceFirst("=.*", "");
    CommandSpec command = failure.getCommandLine().getCommandSpec();
    return (typed.startsWith("-") ? command.optionsMap() : command.subcommands())
        .keySet().stream()
            .min(Comparator.comparingInt(name -> StringUtils.getLevenshteinDistance(name, typed)))
            .filter(
                name -> StringUtils.getLevenshteinDistance(name, typed) <= 1 + typed.length() / 4)
            .map(name -> " Did you mean " + name + "?")
            .orElse("");
  }

  CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  private CommandLine commandLine(List<String> commands) {
    CommandLine line = new CommandLine(this);
    commands.forEach(name -> line.addSubcommand(name, subcommand(name)));
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpLongOptionsMaxWidth(24);
  }

  private Runnable subcommand(String name) {
    switch (name) {
      case "demo":
        return new DemoCommand(this);
      case "inspect":
        return new InspectCommand(this);
      case "upload":
        return new UploadCommand(this);
      case "export":
        return new ExportCommand(this);
      case "run":
        return new RunCommand(this);
      case "sql":
        return new SqlCommand(this);
      case "serve":
        return new ServeCommand(this);
      default:
        return new CompletionCommand(this);
    }
  }

  @Override
  public void run() {
    if (!version) {
      throw McxException.usage(
          "Give a command: "
              + String.join(", ", COMMANDS)
              + ". Start with `mcx demo` or `mcx --help`.");
    }
    String number =
        Objects.toString(Mcx.class.getPackage().getImplementationVersion(), "unpackaged");
    console.result("mcx " + number);
    console.report("version", number);
  }

  Path home() {
    return SettingsReader.mcxHome(environment);
  }
}
