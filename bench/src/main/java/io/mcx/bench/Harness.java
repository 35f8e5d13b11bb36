package io.mcx.bench;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses cases, times processes and calls, and prints the results. */
final class Harness {
  final Path folder;
  final double scale;
  private final Pattern only;

  Harness(Path folder, String only, double scale) {
    this.folder = folder;
    this.only = Pattern.compile(only);
    this.scale = scale;
  }

  boolean wants(String name) {
    return only.matcher(name).find();
  }

  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  /** The shorter of two runs. The first also fills caches and warms the JVM. */
  static double seconds(Work work) throws Exception {
    return Math.min(once(work), once(work));
  }

  static double once(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  /** The launcher, as users start it. */
  Work mcx(String javaOptions, Object... arguments) {
    return process(
        javaOptions,
        Stream.concat(Stream.of("./mcx", "--quiet", "--zone", "UTC"), Arrays.stream(arguments)));
  }

  Work java(Class<?> main, String... arguments) {
    return process(
        "",
        Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()),
            Arrays.stream(arguments)));
  }

  private Work process(String javaOptions, Stream<Object> words) {
    File log = folder.resolve("log").toFile();
    ProcessBuilder command =
        new ProcessBuilder(words.map(Object::toString).collect(toList()))
            .redirectErrorStream(true)
            .redirectOutput(log);
    command
        .environment()
        .putAll(
            Map.of(
                "MCX_HOME",
                folder.toString(),
                "MCX_PASSPHRASE",
                PlainExport.PASSPHRASE,
                "JAVA_OPTS",
                javaOptions));
    return () -> {
      if (command.start().waitFor() != 0) {
        throw new IOException(command.command() + " failed: " + lastOutput());
      }
    };
  }

  String lastOutput() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  /** Something to time. */
  interface Work {
    void run() throws Exception;
  }
}
