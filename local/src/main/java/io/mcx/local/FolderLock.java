package io.mcx.local;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.annotation.Nullable;

/**
 * Who has a project's folder. Its owner locks the first byte of a file, and the second too once it
 * serves other commands. The operating system frees both when the owner dies.
 */
final class FolderLock implements Closeable {
  static final String FILE = "service.lock";
  /** Closing any channel of a file drops the whole process's locks, so a process opens only one. */
  private static final Map<Path, FolderLock> OPEN = new ConcurrentHashMap<>();

  private final Path folder;
  @Nullable private RandomAccessFile file;
  private volatile boolean serving;

  /** What one try found. */
  enum State {
    OWNED,
    SERVED,
    BUSY
  }

  FolderLock(Path folder) throws IOException {
    this.folder = folder.toRealPath();
  }

  State tryAcquire() throws IOException {
    FolderLock here = OPEN.putIfAbsent(folder, this);
    if (here != null) {
      return here.serving ? State.SERVED : State.BUSY;
    }
    boolean owned = false;
    try {
      file = new RandomAccessFile(folder.resolve(FILE).toFile(), "rw");
      owned = file.getChannel().tryLock(0, 1, false) != null;
      return owned
          ? State.OWNED
          : file.getChannel().tryLock(1, 1, true) == null ? State.SERVED : State.BUSY;
    } finally {
      if (!owned) {
        close();
      }
    }
  }

  void announceServing() throws IOException {
    requireNonNull(file).getChannel().lock(1, 1, false);
    serving = true;
  }

  @Override
  public void close() throws IOException {
    try {
      if (file != null) {
        file.close();
      }
    } finally {
      OPEN.remove(folder, this);
    }
  }
}
