package io.mcx.client.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Settings;
import io.mcx.client.Workers;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code jar}: starts a job's driver in a child JVM, whose JobClient submits the job. */
final class JarCommand {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

  /** The SDK's empty progress, and its link to a log view that cannot reach a local service. */
  private static final Pattern NOISE =
      Pattern.compile("\\s*|\\.\\.\\.|\\S*/logview/\\?h=http://127\\.0\\.0\\.1:\\S*");

  private final Properties session = new Properties();
  private final List<String> jvmOptions = new ArrayList<>();
  private final List<String> classPath =
      new ArrayList<>(List.of(System.getProperty("java.class.path")));
  private final Deque<String> words = new ArrayDeque<>();

  JarCommand(String arguments, Path directory) {
    for (Matcher word = WORD.matcher(arguments); word.find(); ) {
      words.add(word.group(word.start(1) >= 0 ? 1 : word.start(2) >= 0 ? 2 : 3));
    }
    while (!words.isEmpty() && words.element().startsWith("-")) {
      option(words.remove(), directory);
    }
    if (words.isEmpty()) {
      throw usage("The main class is missing.");
    }
  }

  private void option(String option, Path directory) {
    if (option.equals("-l")) {
      session.setProperty("odps.runner.mode", "local");
    } else if (option.startsWith("-D") || option.startsWith("-X")) {
      jvmOptions.add(option);
    } else if (words.isEmpty()) {
      throw usage(option + " needs a value.");
    } else if (option.equals("-resources")) {
      session.setProperty("odps.cache.resources", words.remove());
    } else if (option.equals("-libjars")) {
      session.setProperty("odps.classpath.resources", words.remove());
    } else if (option.equals("-conf")) {
      session.setProperty("odps.mr.job.conf", directory.resolve(words.remove()).toString());
    } else if (option.equals("-classpath") || option.equals("-cp")) {
      for (String entry :
          Splitter.onPattern("[," + File.pathSeparator + "]").split(words.remove())) {
        if (!entry.endsWith("*") && !Files.exists(directory.resolve(entry))) {
          throw McxException.usage(
              entry
                  + " does not exist. Paths are relative to the working directory, not the script.");
        }
        classPath.add(
            new File(entry).isAbsolute()
                ? entry
                : directory.toAbsolutePath() + File.separator + entry);
      }
    } else {
      throw usage(option + " is not an option of jar.");
    }
  }

  private static McxException usage(String fact) {
    return McxException.usage(
        fact + " Write jar [-resources NAMES] -classpath JARS MAIN_CLASS [ARGUMENTS].");
  }

  void run(MaxCompute project, Map<String, String> flags, ScriptOutput output) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // The SDK reads type names and replies by the JVM's locale and charset.
    Collections.addAll(command, "-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US");
    command.addAll(jvmOptions);
    Collections.addAll(
        command, "-cp", String.join(File.pathSeparator, classPath), DriverMain.class.getName());
    command.addAll(words);
    try {
      Process driver = new ProcessBuilder(command).redirectErrorStream(true).start();
      try (Workers reader = new Workers(1)) {
        // On standard input, no process listing shows the secret.
        try (OutputStream in = driver.getOutputStream()) {
          withProject(project.settings(), flags).store(in, null);
        }
        int status = Workers.await(reader.submit(() -> relay(driver, output)));
        if (status != 0) {
          McxException.Kind kind =
              status == 2
                  ? McxException.Kind.USAGE
                  : status == 3 ? McxException.Kind.REFUSED : McxException.Kind.FAILED;
          throw new McxException(
              kind, words.element() + " ended with exit code " + status + ".", null);
        }
      } finally {
        driver.destroy();
      }
    } catch (IOException e) {
      throw McxException.cannot("start " + words.element(), e);
    }
  }

  private static int relay(Process driver, ScriptOutput output) throws InterruptedException {
    new BufferedReader(new InputStreamReader(driver.getInputStream(), UTF_8))
        .lines()
        .filter(line -> !NOISE.matcher(line).matches())
        .forEach(output::message);
    return driver.waitFor();
  }

  /** The properties that the SDK's SessionState reads. */
  private Properties withProject(Settings settings, Map<String, String> flags) {
    session.setProperty("odps.project.name", settings.project());
    session.setProperty("odps.end.point", settings.endpoint());
    session.setProperty("odps.access.id", settings.credentials().id());
    session.setProperty("odps.access.key", settings.credentials().secret());
    String token = settings.credentials().securityToken();
    if (token != null) {
      session.setProperty("odps.account.provider", "sts");
      session.setProperty("odps.sts.token", token);
    }
    settings.tunnelEndpoint().ifPresent(url -> session.setProperty("odps.tunnel.end.point", url));
    settings
        .sqlFlags()
        .forEach((key, value) -> session.setProperty(DriverMain.FLAG_PREFIX + key, value));
    flags.forEach((key, value) -> session.setProperty(DriverMain.FLAG_PREFIX + key, value));
    return session;
  }
}
