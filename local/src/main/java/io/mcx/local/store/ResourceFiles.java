package io.mcx.local.store;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.AbstractIterator;
import io.mcx.local.model.Refusal;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.annotation.Nullable;

/** Reads a file resource for a function or a job. */
public final class ResourceFiles {
  private ResourceFiles() {}

  public static BufferedInputStream open(Path file) throws IOException {
    return new BufferedInputStream(Files.newInputStream(file));
  }

  /** The files of a zip or jar archive whose paths start with the prefix. */
  public static Iterable<BufferedInputStream> entries(Path archive, String prefix)
      throws IOException {
    List<BufferedInputStream> entries = new ArrayList<>();
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : zip.stream().collect(toList())) {
        if (!entry.isDirectory() && entry.getName().startsWith(prefix)) {
          entries.add(
              new BufferedInputStream(
                  new ByteArrayInputStream(zip.getInputStream(entry).readAllBytes())));
        }
      }
    } catch (ZipException e) {
      throw Refusal.unmodelled("archives other than zip and jar");
    }
    return entries;
  }

  /** The rows of a cursor, changed one by one. */
  public static <T> Iterator<T> iterate(RowCursor cursor, Function<Object[], T> change) {
    return new AbstractIterator<T>() {
      @Override
      @Nullable
      protected T computeNext() {
        Object[] row = cursor.next();
        return row == null ? endOfData() : change.apply(row);
      }
    };
  }
}
