package io.mcx.udf;

import com.aliyun.odps.data.VolumeInfo;
import com.aliyun.odps.udf.ExecutionContext;
import com.aliyun.odps.volume.FileSystem;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.Properties;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** A worker with one table resource, {@code udf_test}, whose iterator reuses one array. */
final class FakeWorker extends ExecutionContext {
  int reads;
  int heartbeats;
  private final long rows;
  private final LongFunction<Object[]> row;

  FakeWorker(long rows, LongFunction<Object[]> row) {
    this.rows = rows;
    this.row = row;
  }

  static FakeWorker of(Object[]... rows) {
    return new FakeWorker(rows.length, i -> rows[(int) i]);
  }

  static Object[] row(Object... cells) {
    return cells;
  }

  @Override
  @SuppressWarnings("deprecation")
  public Iterable<Object[]> readResourceTable(String name) throws IOException {
    if (!name.equals("udf_test")) {
      throw new IOException("not found");
    }
    reads++;
    Object[] reused = rows == 0 ? new Object[0] : row.apply(0).clone();
    return () ->
        LongStream.range(0, rows)
            .mapToObj(
                i -> {
                  System.arraycopy(row.apply(i), 0, reused, 0, reused.length);
                  return reused;
                })
            .iterator();
  }

  @Override
  public void claimAlive() {
    heartbeats++;
  }

  @Override
  public Properties getConfigurations() {
    return new Properties();
  }

  @Override
  public BufferedInputStream readResourceFileAsStream(String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public byte[] readResourceFile(String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Iterable<BufferedInputStream> readCacheArchiveAsStream(String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Iterable<BufferedInputStream> readCacheArchiveAsStream(String name, String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public VolumeInfo getInputVolumeInfo() {
    throw new UnsupportedOperationException();
  }

  @Override
  public VolumeInfo getInputVolumeInfo(String label) {
    throw new UnsupportedOperationException();
  }

  @Override
  public VolumeInfo getOutputVolumeInfo() {
    throw new UnsupportedOperationException();
  }

  @Override
  public VolumeInfo getOutputVolumeInfo(String label) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getInputVolumeFileSystem() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getInputVolumeFileSystem(String label) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getOutputVolumeFileSystem() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getOutputVolumeFileSystem(String label) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getTempFileSystem() {
    throw new UnsupportedOperationException();
  }
}
