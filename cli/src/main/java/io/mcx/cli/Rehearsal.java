package io.mcx.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs each kind of command once on a scratch project. The launcher notes which classes that loads,
 * and archives them for a fast start.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    JvmDefaults.apply(false);
    // The sample has few of Parquet's types, so the classes for the others are loaded by name.
    for (ClassPath.ClassInfo type :
        ClassPath.from(Rehearsal.class.getClassLoader()).getAllClasses()) {
      if (type.getName().matches("(io\\.mcx|org\\.apache\\.parquet\\.format)\\..*")) {
        Class.forName(type.getName(), false, Rehearsal.class.getClassLoader());
      }
    }
    Path root = Path.of(System.getProperty("mcx.root", ""));
    Path folder = Files.createTempDirectory("mcx");
    String sample = root.resolve("resources/samples/kuairand-sample.parquet").toString();
    List<List<String>> commands =
        List.of(
            List.of("--help"),
            List.of("inspect", sample),
            List.of(
                "upload", sample, "--table", "s", "--partition", "ds=1", "--compress", "deflate"),
            List.of(
                "sql",
                "set odps.sql.type.system.odps2=true; create table t as select 1 a, 'b' b, 1.5 c, date '2022-06-01' d, getdate() e; select b, count(*) from t where a > 0 group by b order by b limit 1; show tables"),
            List.of("export", "t", "--output", folder + "/t.tsv", "--json"),
            List.of("export", "t", "--output", folder + "/t.xlsx", "--mask", "b=email"));
    try {
      for (List<String> command : commands) {
        Console console = new Console(System.out, System.err, false);
        new Mcx(console, Map.of("MCX_HOME", folder.toString()), root)
            .run(
                Stream.concat(command.stream(), Stream.of("--local", folder + "/project"))
                    .toArray(String[]::new));
      }
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
