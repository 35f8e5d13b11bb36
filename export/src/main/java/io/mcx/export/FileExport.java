package io.mcx.export;

import static java.util.stream.Collectors.toList;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.CountingOutputStream;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.Workers;
import io.mcx.export.destination.Encryption;
import io.mcx.export.destination.Staged;
import io.mcx.export.destination.StreamOutput;
import io.mcx.export.format.FormatWriter;
import io.mcx.export.format.Layout;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The stages of a file: source, mask, format, encrypt, stage, publish. */
final class FileExport {
  private static final long MAX_RANGE_BYTES = 16 << 20;

  private final MaxCompute project;
  private final ExportOptions options;
  private final Output output;
  private final Progress progress;
  private final AtomicLong rowsStreamed;
  private final Optional<Encryption> encryption;

  /** {@code rowsStreamed} counts the rows that go where they cannot be taken back. */
  FileExport(
      MaxCompute project,
      ExportOptions options,
      Output output,
      Progress progress,
      AtomicLong rowsStreamed) {
    this.rowsStreamed = rowsStreamed;
    this.project = project;
    this.options = options;
    this.output = output;
    this.progress = progress;
    // Only these branches load Bouncy Castle.
    if (options.keyFile.isPresent()) {
      encryption = Optional.of(Encryption.toKeys(options.keyFile.get()));
    } else {
      encryption =
          options.passphrase.isPresent()
              ? Optional.of(Encryption.withPassphrase(options.passphrase.get()))
              : Optional.empty();
    }
  }

  /** Uses this many threads, while as many other files as {@code sideBySide} share the heap. */
  ExportedFile run(FileJob job, int threads, int sideBySide) {
    try (Workers workers = new Workers(threads)) {
      Source source = job.source.apply(workers);
      long rows = Math.min(source.rows(), options.limit.orElse(Long.MAX_VALUE));
      progress.expect(rows);
      Supplier<Masker> maskers = () -> new Masker(source.all(), options.masks, project.zone());
      Layout layout =
          new Layout(
              job.title,
              Arrays.stream(source.slots).mapToObj(maskers.get().columns()::get).collect(toList()),
              source.slots,
              project.zone());
      int rangeBytes =
          (int)
              Math.min(
                  MAX_RANGE_BYTES,
                  Runtime.getRuntime().maxMemory() / 6 / (threads + 1) / sideBySide);
      try (Staged staged = output.stage(job.destination, project.settings().credentials())) {
        HashingOutputStream hashed = new HashingOutputStream(Hashing.sha256(), staged.stream());
        CountingOutputStream counted = new CountingOutputStream(hashed);
        OutputStream buffered = new BufferedOutputStream(counted, 64 << 10);
        OutputStream plain = encryption.isPresent() ? encryption.get().wrap(buffered) : buffered;
        FormatWriter<?> writer = output.format.open(layout, options.exact, plain);
        long[] reported = {0};
        new RangeCopier<>(source, writer, maskers, options.compression, rangeBytes)
            .copy(
                rows,
                workers,
                threads,
                written -> {
                  progress.advance(written, counted.getCount() - reported[0]);
                  reported[0] = counted.getCount();
                  rowsStreamed.addAndGet(staged instanceof StreamOutput ? written : 0);
                });
        long guardedCells = writer.finish();
        if (encryption.isPresent()) {
          plain.close();
        }
        buffered.flush();
        Workers.checkInterrupted();
        staged.publish();
        return new ExportedFile(
            job.label,
            job.destination,
            rows,
            counted.getCount(),
            hashed.hash().toString(),
            guardedCells);
      }
    } catch (IOException e) {
      throw McxException.cannot("write " + job.destination, e);
    }
  }
}
