package io.mcx.local.function;

import com.aliyun.odps.data.VolumeInfo;
import com.aliyun.odps.udf.ExecutionContext;
import com.aliyun.odps.volume.FileSystem;
import com.google.common.collect.Iterables;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Resource;
import io.mcx.local.store.ResourceFiles;
import io.mcx.local.store.RowCursor;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import io.mcx.local.store.UserFunction;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** What a user's function sees: the settings, and only the resources in its {@code using} list. */
final class FunctionContext extends ExecutionContext implements AutoCloseable {
  private final Store store;
  private final Lease lease;
  private final UserFunction function;
  private final Properties settings = new Properties();
  private final List<RowCursor> cursors = new ArrayList<>();

  FunctionContext(Store store, Lease lease, UserFunction function, Map<String, String> flags) {
    this.store = store;
    this.lease = lease;
    this.function = function;
    settings.putAll(flags);
    runningProject = Store.PROJECT;
    stageID = "M1";
  }

  private Resource declared(String name) throws IOException {
    if (function.resources.stream()
        .noneMatch(used -> Resource.key(used).equals(Resource.key(name)))) {
      throw new IOException(
          "the resource " + name + " is not in the using list of " + function.name);
    }
    return store.resources.get(name);
  }

  private Path file(String name) throws IOException {
    return lease.file(declared(name).name);
  }

  @Override
  public BufferedInputStream readResourceFileAsStream(String name) throws IOException {
    return ResourceFiles.open(file(name));
  }

  @Override
  public byte[] readResourceFile(String name) throws IOException {
    return Files.readAllBytes(file(name));
  }

  /** One array serves every row, so that a function that keeps it fails here too. */
  @Override
  public Iterable<Object[]> readResourceTable(String name) throws IOException {
    Rows rows = lease.rows(declared(name));
    if (rows.columns.stream().anyMatch(column -> Types.isNested(column.type))) {
      throw new IOException("a table resource cannot have ARRAY, MAP or STRUCT columns");
    }
    return () -> {
      Object[] reused = new Object[rows.columns.size()];
      cursors.add(lease.read(rows));
      return ResourceFiles.iterate(
          Iterables.getLast(cursors),
          row -> {
            Arrays.setAll(reused, i -> Values.toJava(row[i], rows.columns.get(i).type));
            return reused;
          });
    };
  }

  @Override
  public Iterable<BufferedInputStream> readCacheArchiveAsStream(String name) throws IOException {
    return readCacheArchiveAsStream(name, "");
  }

  @Override
  public Iterable<BufferedInputStream> readCacheArchiveAsStream(String name, String path)
      throws IOException {
    return ResourceFiles.entries(file(name), path);
  }

  @Override
  public Properties getConfigurations() {
    return settings;
  }

  @Override
  public void claimAlive() {}

  @Override
  public void close() {
    cursors.forEach(RowCursor::close);
  }

  private static Refusal volumes() {
    return Refusal.unmodelled("volumes");
  }

  @Override
  public VolumeInfo getInputVolumeInfo() {
    throw volumes();
  }

  @Override
  public VolumeInfo getInputVolumeInfo(String label) {
    throw volumes();
  }

  @Override
  public VolumeInfo getOutputVolumeInfo() {
    throw volumes();
  }

  @Override
  public VolumeInfo getOutputVolumeInfo(String label) {
    throw volumes();
  }

  @Override
  public FileSystem getInputVolumeFileSystem() {
    throw volumes();
  }

  @Override
  public FileSystem getInputVolumeFileSystem(String label) {
    throw volumes();
  }

  @Override
  public FileSystem getOutputVolumeFileSystem() {
    throw volumes();
  }

  @Override
  public FileSystem getOutputVolumeFileSystem(String label) {
    throw volumes();
  }

  @Override
  public FileSystem getTempFileSystem() {
    throw volumes();
  }
}
