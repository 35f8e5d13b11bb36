package io.mcx.loader.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mcx.client.McxException;
import io.mcx.client.record.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;

/** What a file's footer says, reduced to what reading needs. */
public final class ParquetFile {
  private static final int MAGIC_BYTES = 4;
  private static final int TAIL_BYTES = 8;

  /** A parsed footer takes many times its own size. */
  private static final int FOOTER_HEAP_SHARE = 16;

  private final Path path;
  private final String version;
  private final long bytes;
  private final long dataEnd;
  private final FileSchema schema;
  private final List<RowGroup> rowGroups = new ArrayList<>();

  private ParquetFile(Path path, Map<List<SchemaElement>, FileSchema> schemas) throws IOException {
    this.path = path;
    this.version = versionOnDisk();
    FileMetaData footer = new FileMetaData();
    try (FileWindow file = new FileWindow()) {
      bytes = file.open(path);
      int length = footerLength(file);
      dataEnd = bytes - TAIL_BYTES - length;
      int at = file.load(dataEnd, length);
      Unreadable.check(
          Thrift.read(footer, file.bytes(), at, length) >= 0, "its footer cannot be read");
    }
    if (footer.isSetEncryption_algorithm()) {
      throw encrypted();
    }
    schema = schemas.computeIfAbsent(footer.getSchema(), FileSchema::new);
    for (org.apache.parquet.format.RowGroup group : footer.getRow_groups()) {
      if (group.getNum_rows() != 0) {
        rowGroups.add(new RowGroup(group, schema.leaves(), rows(), dataEnd));
      }
    }
  }

  /** Files with equal schemas share one {@link FileSchema}, kept in {@code schemas}. */
  public static ParquetFile open(Path path, Map<List<SchemaElement>, FileSchema> schemas) {
    try {
      return new ParquetFile(path, schemas);
    } catch (Unreadable e) {
      throw new McxException(McxException.Kind.REFUSED, path + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw McxException.cannot("read " + path, e);
    }
  }

  private int footerLength(FileWindow file) throws IOException {
    String head = bytes < MAGIC_BYTES ? "" : magic(file, 0);
    if (head.equals("PARE")) {
      throw encrypted();
    } else if (!head.equals("PAR1")) {
      throw new Unreadable(
          "it is "
              + (bytes == 0 ? "empty, " : "")
              + "not a Parquet file. Remove it from the input;"
              + " in a folder, a name that starts with _ or . is skipped.");
    } else if (bytes < MAGIC_BYTES + TAIL_BYTES
        || !magic(file, bytes - MAGIC_BYTES).equals("PAR1")) {
      throw new Unreadable(
          "the file is truncated, or still being written: it has no Parquet footer. Copy or write it again.");
    }
    int at = file.load(bytes - TAIL_BYTES, Integer.BYTES);
    int length = Wire.getInt(file.bytes(), at);
    Unreadable.check(
        length > 0 && length <= bytes - TAIL_BYTES - MAGIC_BYTES,
        "its footer claims more bytes than it has");
    return Unreadable.checkSize("its footer", length, FOOTER_HEAP_SHARE);
  }

  private static String magic(FileWindow file, long position) throws IOException {
    int at = file.load(position, MAGIC_BYTES);
    return new String(file.bytes(), at, MAGIC_BYTES, ISO_8859_1);
  }

  private static Unreadable encrypted() {
    return new Unreadable("the file is encrypted. Write it again without Parquet encryption.");
  }

  private String versionOnDisk() throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    return attributes.size() + "@" + attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS);
  }

  /** Fails if the file is no longer the one whose footer was read. */
  public void checkUnchanged() throws IOException {
    if (!version.equals(versionOnDisk())) {
      throw McxException.failed(
          path + " changed while it was being read. Run it again once it is complete.");
    }
  }

  public Path path() {
    return path;
  }

  /** Its size and modification time. */
  public String version() {
    return version;
  }

  public long bytes() {
    return bytes;
  }

  long dataEnd() {
    return dataEnd;
  }

  public FileSchema schema() {
    return schema;
  }

  /** Those that have rows. */
  public List<RowGroup> rowGroups() {
    return rowGroups;
  }

  /** By the row groups: some old writers put a wrong total in the footer. */
  public long rows() {
    if (rowGroups.isEmpty()) {
      return 0;
    }
    RowGroup last = rowGroups.get(rowGroups.size() - 1);
    return last.firstRow() + last.rows();
  }
}
