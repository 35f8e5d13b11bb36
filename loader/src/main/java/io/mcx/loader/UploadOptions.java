package io.mcx.loader;

import io.mcx.client.McxException;
import io.mcx.client.SettingsReader;
import io.mcx.client.Workers;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.Partition;
import io.mcx.client.tunnel.Compression;
import io.mcx.loader.convert.Names;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;

/** What to load, and how. Immutable; make one with {@link #builder}. */
public final class UploadOptions {
  /** What happens to the rows that a target already has. No mode drops a table. */
  public enum Mode {
    /** Refuses a partition, or an unpartitioned table, that has rows. */
    CREATE,
    /** Adds to them. */
    APPEND,
    /** Replaces them, in the partitions of the input only. */
    OVERWRITE
  }

  final List<Path> paths;
  final String table;
  final Mode mode;
  final Partition partition;
  final boolean addColumns;
  final Map<String, String> renames;
  final Map<String, DataType> types;
  final OptionalInt lifecycleDays;
  final OptionalInt threads;
  final Compression compression;
  final Path home;

  private UploadOptions(Builder builder) {
    paths = builder.paths;
    table = builder.table;
    mode = builder.mode;
    partition = builder.partition;
    addColumns = builder.addColumns;
    renames = Map.copyOf(builder.renames);
    types = Map.copyOf(builder.types);
    lifecycleDays = builder.lifecycleDays;
    threads = builder.threads;
    compression = builder.compression;
    home = builder.home;
  }

  /** Takes files and folders, and {@code table} or {@code project.table}. */
  public static Builder builder(List<Path> paths, String table) {
    return new Builder(paths, table);
  }

  /** Each setting is the option of {@code mcx upload} with the same name. */
  public static final class Builder {
    private final List<Path> paths;
    private final String table;
    private final Map<String, String> renames = new HashMap<>();
    private final Map<String, DataType> types = new HashMap<>();
    private Mode mode = Mode.CREATE;
    private Partition partition = Partition.NONE;
    private boolean addColumns;
    private OptionalInt lifecycleDays = OptionalInt.empty();
    private OptionalInt threads = OptionalInt.empty();
    private Compression compression = Compression.DEFLATE;
    private Path home = SettingsReader.mcxHome(System.getenv());

    private Builder(List<Path> paths, String table) {
      this.paths = List.copyOf(paths);
      this.table = table;
    }

    public Builder mode(Mode value) {
      mode = value;
      return this;
    }

    /** Such as {@code ds=20220601,region=east}. */
    public Builder partition(String spec) {
      partition = Partition.parse(spec);
      return this;
    }

    public Builder addColumns(boolean value) {
      addColumns = value;
      return this;
    }

    public Builder rename(String from, String to) {
      if (!Names.isLegal(to)) {
        throw McxException.usage(
            "--rename: '" + to + "' is not a legal name. Try " + Names.mend(to) + ".");
      }
      renames.put(from, to.toLowerCase(Locale.ROOT));
      return this;
    }

    public Builder type(String column, String type) {
      types.put(column, DataType.parse(type));
      return this;
    }

    public Builder lifecycle(int days) {
      if (days < 1) {
        throw McxException.usage("--lifecycle must be at least 1 day, not " + days + ".");
      }
      lifecycleDays = OptionalInt.of(days);
      return this;
    }

    public Builder threads(int count) {
      threads = OptionalInt.of(Workers.checkCount(count));
      return this;
    }

    public Builder compress(Compression value) {
      compression = value;
      return this;
    }

    /** Where journals are kept; by default {@code MCX_HOME} or {@code ~/.mcx}. */
    public Builder home(Path folder) {
      home = folder;
      return this;
    }

    public UploadOptions build() {
      return new UploadOptions(this);
    }
  }
}
