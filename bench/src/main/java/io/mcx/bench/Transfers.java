package io.mcx.bench;

import com.google.common.collect.ObjectArrays;
import io.mcx.client.Progress;
import io.mcx.client.Settings;
import io.mcx.client.SettingsReader;
import io.mcx.client.tunnel.Compression;
import io.mcx.export.ExportOptions;
import io.mcx.export.Exporter;
import io.mcx.loader.UploadOptions;
import io.mcx.loader.Uploader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Uploads and exports, by command and by library, beside plain SDK code. */
final class Transfers {
  private static final double SMALL = 0.01;
  private static final int EXPORTED_ROWS = 2_000_000;
  private static final List<String> COMPRESSIONS = List.of("deflate", "lz4", "snappy");

  private final Harness harness;
  private final Sink sink;

  Transfers(Harness harness, Sink sink) {
    this.harness = harness;
    this.sink = sink;
  }

  void run() throws Exception {
    Harness.print(
        "| Case | Command | Plain SDK | Ratio | Library, warm | At 1%% of the size |\n|---|---|---|---|---|---|");
    for (Dataset dataset : Dataset.values()) {
      upload("upload " + dataset.label(), dataset, "none");
    }
    for (String compression : COMPRESSIONS) {
      upload("upload orders, " + compression, Dataset.ORDERS, compression);
    }
    for (String extension : List.of("tsv", "csv", "jsonl", "tsv.gpg", "xlsx")) {
      export("export " + extension, extension, "none", "");
    }
    export("export tsv, masked", "tsv", "none", "email");
    for (String compression : COMPRESSIONS) {
      export("export tsv, " + compression, "tsv", compression, "");
    }
    if (harness.wants("growth")) {
      growth();
    }
  }

  private Settings settings() {
    return new SettingsReader(Map.of()).config(sink.config).read().withZone(ZoneOffset.UTC);
  }

  private static Compression parse(String compression) {
    return Compression.valueOf(compression.toUpperCase(Locale.ROOT));
  }

  private void upload(String name, Dataset dataset, String compression) throws Exception {
    compare(
        name,
        scale -> {
          Path data = dataset.write(harness.folder, scale);
          sink.describe(data);
          String[] plain = {sink.config.toString(), "t", data.toString(), compression};
          UploadOptions options =
              UploadOptions.builder(List.of(data), "t")
                  .mode(UploadOptions.Mode.APPEND)
                  .compress(parse(compression))
                  .home(harness.folder)
                  .build();
          return List.of(
              harness.mcx(
                  "",
                  "upload",
                  data,
                  "--table",
                  "t",
                  "--mode",
                  "append",
                  "--compress",
                  compression,
                  "--config",
                  sink.config),
              harness.java(PlainUpload.class, plain),
              () -> new Uploader(settings()).upload(options, Progress.NONE),
              () -> PlainUpload.main(plain));
        });
  }

  private void export(String name, String extension, String compression, String masked)
      throws Exception {
    compare(
        name,
        scale -> {
          sink.offer(
              Dataset.ORDERS.write(harness.folder, 0.05),
              (long) (scale * EXPORTED_ROWS / (extension.equals("xlsx") ? 4 : 1)));
          String file = harness.folder.resolve("out." + extension).toString();
          String[] plain = {sink.config.toString(), "t", file, compression, masked};
          List<Object> command =
              new ArrayList<>(
                  List.of(
                      "export",
                      "t",
                      "--output",
                      file,
                      "--compress",
                      compression,
                      "--config",
                      sink.config));
          ExportOptions.Builder options =
              ExportOptions.tables(List.of("t"), file)
                  .compress(parse(compression))
                  .audit(harness.folder.resolve("audit.jsonl"));
          if (!masked.isEmpty()) {
            command.add("--mask=" + masked + "=email");
            options.mask(masked, "email");
          } else if (extension.endsWith("gpg")) {
            command.add("--encrypt");
            options.encrypt(PlainExport.PASSPHRASE);
          }
          return List.of(
              harness.mcx("", command.toArray()),
              harness.java(PlainExport.class, plain),
              () -> new Exporter(settings()).export(options.build(), Progress.NONE),
              () -> PlainExport.main(plain));
        });
  }

  private void compare(String name, Contest contest) throws Exception {
    if (!harness.wants(name)) {
      return;
    }
    List<Harness.Work> small = contest.prepare(SMALL * harness.scale);
    double smallRatio = Harness.seconds(small.get(1)) / Harness.seconds(small.get(0));
    List<Harness.Work> large = contest.prepare(harness.scale);
    double command = Harness.seconds(large.get(0));
    double plain = Harness.seconds(large.get(1));
    Harness.print(
        "| %s | %.2f s | %.2f s | %.1fx | %.1fx | %.1fx |",
        name,
        command,
        plain,
        plain / command,
        Harness.seconds(large.get(3)) / Harness.seconds(large.get(2)),
        smallRatio);
  }

  private void growth() throws Exception {
    Harness.print(
        "\n| Rows, with -Xmx256m | Upload | inspect --check | Export tsv | Export xlsx |\n|---|---|---|---|---|");
    for (double scale : new double[] {harness.scale, 10 * harness.scale}) {
      Path data = Dataset.ORDERS.write(harness.folder, scale);
      sink.offer(Dataset.ORDERS.write(harness.folder, 0.05), (long) (scale * 1e6));
      Harness.print(
          "| %,.0f | %.1f s | %.1f s | %.1f s | %.1f s |",
          scale * 1e6,
          inSmallHeap("upload", data, "--table=t", "--mode=append", "--compress=none"),
          inSmallHeap("inspect", data, "--check"),
          inSmallHeap(
              "export", "t", "--compress=none", "--output", harness.folder.resolve("out.tsv")),
          inSmallHeap(
              "export", "t", "--compress=none", "--output", harness.folder.resolve("out.xlsx")));
    }
  }

  private double inSmallHeap(Object... arguments) throws Exception {
    return Harness.seconds(
        harness.mcx("-Xmx256m", ObjectArrays.concat(arguments, "--config=" + sink.config)));
  }

  private interface Contest {
    /** mcx's command, the plain process, mcx's library, and the plain code as a call. */
    List<Harness.Work> prepare(double scale) throws IOException;
  }
}
