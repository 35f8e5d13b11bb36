package io.mcx.cli;

import com.google.common.io.CountingOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes fixtures with parquet-hadoop. */
final class ParquetFiles {
  private ParquetFiles() {}

  static Path write(Path file, String fields, int rows, ObjIntConsumer<Group> filler) {
    return write(file, fields, rows, filler, builder -> {});
  }

  static Path write(
      Path file,
      String fields,
      int rows,
      ObjIntConsumer<Group> filler,
      Consumer<ExampleParquetWriter.Builder> settings) {
    return write(
        file,
        MessageTypeParser.parseMessageType("message m {" + fields + "}"),
        rows,
        filler,
        settings);
  }

  static Path write(
      Path file,
      MessageType schema,
      int rows,
      ObjIntConsumer<Group> filler,
      Consumer<ExampleParquetWriter.Builder> settings) {
    try {
      Files.createDirectories(file.getParent());
      ExampleParquetWriter.Builder builder =
          ExampleParquetWriter.builder(new Output(file))
              .withType(schema)
              .withConf(new Configuration(false));
      settings.accept(builder);
      try (ParquetWriter<Group> writer = builder.build()) {
        for (int i = 0; i < rows; i++) {
          Group row = new SimpleGroup(schema);
          filler.accept(row, i);
          writer.write(row);
        }
      }
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hadoop's own file system would add a checksum file, and start a process for permissions. */
  private static final class Output implements OutputFile {
    private final Path file;

    Output(Path file) {
      this.file = file;
    }

    @Override
    public PositionOutputStream create(long blockSize) throws IOException {
      CountingOutputStream out =
          new CountingOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
      return new DelegatingPositionOutputStream(out) {
        @Override
        public long getPos() {
          return out.getCount();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) throws IOException {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
