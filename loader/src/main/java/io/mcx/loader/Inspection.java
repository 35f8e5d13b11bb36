package io.mcx.loader;

import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.Workers;
import io.mcx.client.record.RecordDecoder;
import io.mcx.client.record.RecordEncoder;
import io.mcx.client.record.Row;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.TableName;
import io.mcx.client.text.ValueText;
import io.mcx.client.tunnel.UploadSession;
import io.mcx.loader.convert.ValueRules;
import io.mcx.loader.parquet.RowGroup;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A look at Parquet files that needs no account: the plan for a new table, and their values. */
public final class Inspection {
  private static final int SHOWN_LIST_ITEMS = 10;
  private static final int MAX_LISTED_PROBLEMS = 100;

  private final UploadPlan plan;
  private final ZoneId zone;
  private final ValueRules rules;

  /** Reads the footers. The zone gives zone-less timestamps their meaning. */
  public Inspection(UploadOptions options, ZoneId zone) {
    this.plan = new UploadPlan(options, TableName.parse(options.table, ""), null);
    this.zone = zone;
    this.rules = new ValueRules(zone, UploadSession.USUAL_MAX_FIELD_BYTES);
  }

  public UploadPlan plan() {
    return plan;
  }

  /** The text of the first rows, as they would be stored. It stops before a row that is refused. */
  public List<List<String>> firstRows(int count) {
    List<List<String>> rows = new ArrayList<>();
    if (!plan.refusals().isEmpty()) {
      return rows;
    }
    RecordEncoder encoder = new RecordEncoder();
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    Runnable flush =
        () -> {
          records.write(encoder.buffer(), 0, encoder.size());
          encoder.clear();
        };
    long[] goodRows = {count};
    new SliceEncoder(plan, rules, problem -> goodRows[0] = Math.min(goodRows[0], encoder.rows()))
        .encode(firstSlices(count), encoder, flush);
    encoder.endStream();
    flush.run();

    List<Column> columns = plan.tableColumns();
    RecordDecoder decoder =
        new RecordDecoder(new ByteArrayInputStream(records.toByteArray()), columns);
    Function<Row, List<String>> cells = ValueText.forDisplay(zone, SHOWN_LIST_ITEMS).cells(columns);
    try {
      for (Row row = new Row(columns.size()); rows.size() < goodRows[0] && decoder.next(row); ) {
        rows.add(cells.apply(row));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  private List<Slice> firstSlices(long count) {
    List<Slice> slices = new ArrayList<>();
    long left = count;
    for (InputFile file : plan.files()) {
      for (RowGroup group : file.parquet.rowGroups()) {
        if (left > 0) {
          slices.add(new Slice(file, group, 0, Math.min(left, group.rows())));
        }
        left -= group.rows();
      }
    }
    return slices;
  }

  /** Reads every value, as an upload would, and finds those that MaxCompute would refuse. */
  public Problems check(Progress progress) {
    Problems all = new Problems();
    plan.refusals().forEach(all::add);
    if (all.count == 0) {
      progress.expect(plan.rows());
      List<Block> blocks =
          Block.plan(plan, new ArrayList<>(plan.partitionRows().keySet()), plan.threads());
      try (Workers workers = new Workers(plan.threads())) {
        workers.map(blocks, block -> check(block, progress)).forEach(all::addAll);
      }
    }
    return all;
  }

  private Problems check(Block block, Progress progress) {
    Problems problems = new Problems();
    SliceEncoder encoder = new SliceEncoder(plan, rules, problems::add);
    for (Slice slice : block.slices) {
      RecordEncoder out = new RecordEncoder();
      try {
        encoder.encode(List.of(slice), out, out::clear);
      } catch (McxException e) {
        if (e.kind() != McxException.Kind.REFUSED) {
          throw e;
        }
        problems.add(e.getMessage());
      }
      progress.advance(
          slice.to - slice.from,
          slice.group.bytes() / slice.group.rows() * (slice.to - slice.from));
    }
    return problems;
  }

  /** What a check found. */
  public static final class Problems {
    private final List<String> first = new ArrayList<>();
    private long count;

    private Problems() {}

    public long count() {
      return count;
    }

    /** The first hundred, each with its file, row and column. */
    public List<String> first() {
      return List.copyOf(first);
    }

    private void add(String problem) {
      if (++count <= MAX_LISTED_PROBLEMS) {
        first.add(problem);
      }
    }

    private void addAll(Problems other) {
      other.first.forEach(this::add);
      count += other.count - other.first.size();
    }
  }
}
