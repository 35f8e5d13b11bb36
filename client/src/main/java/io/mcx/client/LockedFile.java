package io.mcx.client;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.annotation.Nullable;

/** A file that one thread of one process holds at a time. Others wait their turn. */
public final class LockedFile implements AutoCloseable {
  private static final long POLL_MILLIS = 50;

  /** Closing any channel of a file drops the whole process's lock, so threads queue here. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final RandomAccessFile file;

  private LockedFile(Path path, RandomAccessFile file) {
    this.path = path;
    this.file = file;
  }

  /** Creates the file and its folder if they are missing. */
  public static LockedFile acquire(Path given, Runnable beforeWaiting) throws IOException {
    Path folder = Files.createDirectories(given.toAbsolutePath().getParent());
    Path path = folder.toRealPath().resolve(given.getFileName());
    for (boolean first = true; ; first = false) {
      if (HELD.add(path)) {
        RandomAccessFile file = null;
        try {
          file = tryLock(path);
          if (file != null) {
            return new LockedFile(path, file);
          }
        } finally {
          if (file == null) {
            HELD.remove(path);
          }
        }
      }
      if (first) {
        beforeWaiting.run();
      }
      Retry.sleep(POLL_MILLIS);
    }
  }

  @Nullable
  private static RandomAccessFile tryLock(Path path) throws IOException {
    Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND).close();
    RandomAccessFile file = null;
    boolean locked = false;
    try {
      Object before = identity(path);
      file = new RandomAccessFile(path.toFile(), "rw");
      // The last holder may have deleted the file that we opened.
      locked = file.getChannel().tryLock() != null && Objects.equals(before, identity(path));
    } catch (NoSuchFileException deletedMeanwhile) {
      return null;
    } finally {
      if (file != null && !locked) {
        file.close();
      }
    }
    return locked ? file : null;
  }

  @Nullable
  private static Object identity(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }

  /** The only way to read or write the file without losing the lock. */
  public RandomAccessFile file() {
    return file;
  }

  /** Releases the file, and removes it if it is empty. */
  @Override
  public void close() throws IOException {
    try (file) {
      if (file.length() == 0) {
        Files.deleteIfExists(path);
      }
    } finally {
      HELD.remove(path);
    }
  }
}
