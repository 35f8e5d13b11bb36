package io.mcx.export;

import io.mcx.client.Credentials;
import io.mcx.client.McxException;
import io.mcx.export.destination.LocalFiles;
import io.mcx.export.destination.OssObject;
import io.mcx.export.destination.Staged;
import io.mcx.export.destination.StreamOutput;
import io.mcx.export.format.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What {@code --output} means: one file or a folder, where, and in which format. */
final class Output {
  final boolean isFolder;
  final Format format;
  /** Absolute, and with a final slash if it is a folder. */
  final String place;

  final LocalFiles files = new LocalFiles();
  private final ExportOptions options;

  Output(ExportOptions options) {
    this.options = options;
    String given = options.output;
    boolean isOss = given.startsWith(OssObject.SCHEME);
    boolean isLocal = !isOss && options.stream.isEmpty();
    boolean needsFolder = options.tables.size() > 1 || options.state.isPresent();
    Optional<Format> named = Format.ofFileName(given);
    ExportOptions.check(
        !given.isBlank() && (isOss || !given.contains("://")),
        "--output takes a file, a folder, - or oss://bucket/key.");
    ExportOptions.check(
        !isOss || given.matches("oss://[^/]+/([^/].*)?"),
        "Write an OSS output as oss://bucket/key, or oss://bucket/folder/.");
    ExportOptions.check(
        !isOss || options.ossEndpoint.isPresent(),
        "An OSS output needs --oss-endpoint or MCX_OSS_ENDPOINT.");
    isFolder =
        options.stream.isEmpty()
            && (given.endsWith("/")
                || (isLocal && Files.isDirectory(Path.of(given)))
                || (needsFolder && named.isEmpty()));
    ExportOptions.check(
        isFolder || !needsFolder,
        "Several tables, and --incremental, write into a folder. End --output with /.");
    ExportOptions.check(
        isFolder || options.encrypts() || !given.matches("(?i).*\\.(gpg|pgp)"),
        given + " would not be encrypted. Add --encrypt or --encrypt-to.");
    ExportOptions.check(
        isFolder || !given.matches("(?i).*\\.(gz|zip|zst|bz2|xz)"),
        "mcx does not compress text. Give --output -, and pipe it into gzip or the like.");
    ExportOptions.check(
        !isLocal
            || !Path.of(given)
                .toAbsolutePath()
                .normalize()
                .equals(options.audit.toAbsolutePath().normalize()),
        given + " is the audit log. Name another output.");
    format =
        options
            .format
            .or(() -> isFolder ? Optional.empty() : named)
            .or(
                () ->
                    isFolder || options.stream.isPresent()
                        ? Optional.of(Format.TSV)
                        : Optional.empty())
            .orElseThrow(
                () ->
                    McxException.usage(
                        "The format of "
                            + given
                            + " is unknown. End it in .tsv, .txt, .csv, .jsonl or .xlsx, or in / for a folder, or give --format."));
    String absolute =
        isLocal ? Path.of(given).toAbsolutePath().toString().replaceAll("/\\.(?=/|$)", "") : given;
    place = isFolder && !absolute.endsWith("/") ? absolute + "/" : absolute;
  }

  /** The destination of a file that has this name, without its extension, in a folder. */
  String destination(String name) {
    return isFolder
        ? place + name + "." + format.extension() + (options.encrypts() ? ".gpg" : "")
        : place;
  }

  Staged stage(String destination, Credentials credentials) throws IOException {
    if (options.stream.isPresent()) {
      return new StreamOutput(options.stream.get(), false);
    }
    return destination.startsWith(OssObject.SCHEME)
        ? OssObject.stage(destination, options.ossEndpoint.orElseThrow(), credentials)
        : files.stage(Path.of(destination));
  }
}
