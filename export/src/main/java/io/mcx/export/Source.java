package io.mcx.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.mcx.client.record.Row;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.Partition;
import io.mcx.client.tunnel.DownloadSession;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of one file: downloads in order, and the columns to take from them. */
final class Source {
  /** What is downloaded. A row has these, then the {@link #keys}. */
  final List<Column> downloaded;

  final List<Column> keys;
  final List<Piece> pieces;
  /** Where each column of the file is in a row. */
  final int[] slots;

  Source(List<Column> downloaded, List<Column> keys, List<Piece> pieces, List<String> chosen) {
    this.downloaded = downloaded;
    this.keys = keys;
    this.pieces = pieces;
    List<Column> all = all();
    slots =
        chosen.isEmpty()
            ? IntStream.range(0, all.size()).toArray()
            : chosen.stream().mapToInt(name -> find("--columns", all, name)).toArray();
  }

  static Source ofResult(DownloadSession result, List<String> chosen) {
    return new Source(
        result.columns(), List.of(), List.of(new Piece(result, Partition.NONE)), chosen);
  }

  /** The place of a column that an option names. */
  static int find(String option, List<Column> columns, String name) {
    int index = Column.indexOf(columns, name);
    ExportOptions.check(
        index >= 0,
        option
            + ": there is no column '"
            + name
            + "'. The columns are "
            + Column.names(columns)
            + ".");
    return index;
  }

  List<Column> all() {
    return Stream.concat(downloaded.stream(), keys.stream()).collect(toList());
  }

  long rows() {
    return pieces.stream().mapToLong(piece -> piece.session.rows()).sum();
  }

  /** Returns the step that gives a row the piece's partition values. */
  Consumer<Row> keyFiller(Piece piece) {
    byte[][] texts =
        piece.partition.values().stream()
            .map(value -> value.getBytes(UTF_8))
            .toArray(byte[][]::new);
    long[] numbers =
        IntStream.range(0, keys.size())
            .mapToLong(
                i ->
                    keys.get(i).type().isInteger()
                        ? Long.parseLong(piece.partition.values().get(i))
                        : 0)
            .toArray();
    return row -> {
      for (int i = 0; i < texts.length; i++) {
        row.begin(downloaded.size() + i);
        if (keys.get(i).type().isInteger()) {
          row.add(numbers[i]);
        } else {
          row.addText(texts[i]);
        }
      }
    };
  }

  /** One snapshot of a partition, an unpartitioned table or a result. */
  static final class Piece {
    final DownloadSession session;
    final Partition partition;

    Piece(DownloadSession session, Partition partition) {
      this.session = session;
      this.partition = partition;
    }
  }
}
