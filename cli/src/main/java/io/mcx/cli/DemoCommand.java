package io.mcx.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Try everything on a local project. It never touches a real one.",
    footer = {
      "",
      "Examples:",
      "  mcx demo                    the project goes into MCX_HOME/demo",
      "  mcx demo --local my-project"
    })
final class DemoCommand implements Runnable {
  private static final String TABLE = "pairec_kuairand_train";
  private final Mcx mcx;
  private final List<String> steps = new ArrayList<>();

  DemoCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    Path folder = mcx.local == null ? mcx.home().resolve("demo") : mcx.local;
    Path exported = folder.resolve(TABLE + ".tsv");
    step(
        folder,
        "Upload synthetic Parquet into a table",
        "upload",
        own("resources/samples/kuairand-sample.parquet"),
        "--table",
        TABLE,
        "--mode",
        "overwrite");
    step(
        folder,
        "Make the sample tables, and register the jar",
        "run",
        own("sql/sample_tables.sql"),
        own("sql/register.sql"));
    step(folder, "Call the functions", "run", own("sql/query.sql"));
    step(folder, "Run WordCount", "run", own("sql/wordcount.sql"));
    step(folder, "Export a table", "export", TABLE, "--output", exported.toString());
    String local = " --local " + quoted(folder.toString());
    mcx.console.summary(
        String.join(
            "\n",
            "The project is in " + folder + ", and the export is " + exported + ".",
            "Try next:",
            "  mcx sql \"SELECT user_id, size(video_id) FROM " + TABLE + " LIMIT 5\"" + local,
            "  mcx export wc_out --output words.xlsx" + local,
            "  mcx inspect YOUR.parquet",
            "  mcx serve" + local));
    mcx.console.report("project", folder.toString());
    mcx.console.report("export", exported.toString());
    mcx.console.report("steps", steps);
  }

  /** Relative when that is shorter, so that it looks as a user would type it. */
  private String own(String path) {
    Path file = mcx.root.resolve(path).toAbsolutePath();
    Path here = Path.of("").toAbsolutePath();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }

  private void step(Path folder, String title, String... words) {
    List<String> arguments = new ArrayList<>(List.of(words));
    Collections.addAll(arguments, "--local", folder.toString());
    steps.add("mcx " + arguments.stream().map(DemoCommand::quoted).collect(joining(" ")));
    mcx.console.summary(steps.size() + ". " + title + "\n$ " + Iterables.getLast(steps));
    mcx.console.flush();
    Console console =
        new Console(
            mcx.json || mcx.quiet ? OutputStream.nullOutputStream() : mcx.console.out,
            mcx.console.err,
            mcx.console.isTerminal);
    new Mcx(console, mcx.environment, mcx.root).execute(arguments.toArray(new String[0]));
    console.flush();
    mcx.console.summary("");
  }

  private static String quoted(String word) {
    return word.matches("[\\p{L}\\w./:=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
