package io.mcx.export.destination;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * A file that is sent to the disk while it is written, so that little is left to wait for at the
 * end.
 */
final class SyncingFile extends FileOutputStream {
  private static final long BYTES_BETWEEN_SYNCS = 16 << 20;
  private CompletableFuture<Void> syncing = CompletableFuture.completedFuture(null);
  private long unsynced;

  SyncingFile(Path file) throws IOException {
    super(file.toFile());
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    super.write(bytes, offset, length);
    unsynced += length;
    if (unsynced >= BYTES_BETWEEN_SYNCS && syncing.isDone()) {
      unsynced = 0;
      syncing = syncing.thenRunAsync(this::sync, task -> new Thread(task, "mcx-sync").start());
    }
  }

  private void sync() {
    try {
      getFD().sync();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns once all is on the disk. The system reports a failure only once, so none is dropped.
   */
  void finish() throws IOException {
    try {
      syncing.thenRun(this::sync).join();
    } catch (CompletionException e) {
      throw new IOException("the disk did not take all of it", e);
    }
    close();
  }
}
