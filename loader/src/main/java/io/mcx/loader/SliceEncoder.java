package io.mcx.loader;

import static java.util.Objects.requireNonNull;

import io.mcx.client.McxException;
import io.mcx.client.Workers;
import io.mcx.client.record.RecordEncoder;
import io.mcx.loader.convert.RowWriter;
import io.mcx.loader.convert.ValueRules;
import io.mcx.loader.parquet.FileWindow;
import io.mcx.loader.parquet.ParquetFile;
import io.mcx.loader.parquet.Unreadable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.annotation.Nullable;

/** Encodes slices of the input, and names the file, row and column of what goes wrong. */
final class SliceEncoder {
  private static final int FLUSH_BYTES = 128 << 10;

  private final UploadPlan plan;
  private final ValueRules rules;
  private final Consumer<String> refusals;
  private final FileWindow window = new FileWindow();
  @Nullable private ParquetFile file;
  @Nullable private RowWriter writer;
  private long rowNumber;

  /** {@code refusals} hears of each value that does not fit, and may throw to stop there. */
  SliceEncoder(UploadPlan plan, ValueRules rules, Consumer<String> refusals) {
    this.plan = plan;
    this.rules = rules;
    this.refusals = refusals;
  }

  /** Runs {@code flush} between rows whenever the encoder holds enough to send. */
  void encode(List<Slice> slices, RecordEncoder out, Runnable flush) {
    for (Slice slice : slices) {
      Path path = slice.file.parquet.path();
      try (window) {
        encode(slice, out, flush);
      } catch (Unreadable e) {
        throw new McxException(McxException.Kind.REFUSED, path + ": " + e.getMessage(), e);
      } catch (IOException e) {
        throw McxException.cannot("read " + path, e);
      } catch (UncheckedIOException e) {
        throw McxException.cannot("read " + path, requireNonNull(e.getCause()));
      } catch (RecordEncoder.TooLarge e) {
        throw McxException.refused(path + ", row " + rowNumber + ": " + e.getMessage());
      }
    }
  }

  private void encode(Slice slice, RecordEncoder out, Runnable flush) throws IOException {
    ParquetFile parquet = slice.file.parquet;
    if (writer == null || file == null || !file.schema().equals(parquet.schema())) {
      writer =
          new RowWriter(
              parquet.schema(),
              plan.layout(parquet.schema()),
              plan.tableColumns(),
              rules,
              window,
              this::refuse);
    }
    RowWriter rows = writer;
    file = parquet;
    window.open(parquet.path());
    rows.open(parquet, slice.group, slice.from, slice.file.partition);
    rowNumber = slice.group.firstRow() + slice.from;
    for (long end = slice.group.firstRow() + slice.to; rowNumber < end; ) {
      writeRows(rows, end, out);
      if (out.size() >= FLUSH_BYTES) {
        Workers.checkInterrupted();
        flush.run();
      }
    }
    if (slice.to == slice.group.rows()) {
      rows.checkEndOfGroup();
    }
    parquet.checkUnchanged();
  }

  private void writeRows(RowWriter rows, long end, RecordEncoder out) {
    while (rowNumber < end && out.size() < FLUSH_BYTES) {
      rowNumber++;
      rows.writeRow(out);
    }
  }

  private void refuse(String place, String reason) {
    refusals.accept(
        requireNonNull(file).path() + ", row " + rowNumber + ", " + place + ": " + reason);
  }
}
