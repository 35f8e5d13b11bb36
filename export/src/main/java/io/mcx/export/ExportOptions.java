package io.mcx.export;

import static java.util.stream.Collectors.toList;

import io.mcx.client.McxException;
import io.mcx.client.SettingsReader;
import io.mcx.client.Workers;
import io.mcx.client.schema.Partition;
import io.mcx.client.script.ScriptParser;
import io.mcx.client.script.Statement;
import io.mcx.client.tunnel.Compression;
import io.mcx.export.format.Format;
import io.mcx.masking.MaskRule;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;

/** What to export, and how. Immutable; make one with {@link #tables} or {@link #query}. */
public final class ExportOptions {
  final List<String> tables;
  final Optional<Statement> query;
  final String output;
  final Optional<OutputStream> stream;
  final Optional<Format> format;
  final List<String> columns;
  final Partition partition;
  final Partition after;
  final Optional<Statement> where;
  final OptionalLong limit;
  final Optional<Path> state;
  /** By lower-case column name. */
  final NavigableMap<String, MaskRule> masks;

  final Optional<String> passphrase;
  final Optional<Path> keyFile;
  final boolean exact;
  final Path audit;
  final Optional<String> ossEndpoint;
  final OptionalInt threads;
  final Compression compression;

  private ExportOptions(Builder builder) {
    tables = builder.tables;
    query = builder.query;
    output = builder.output;
    stream = builder.stream;
    format = builder.format;
    columns = builder.columns;
    partition = builder.partition;
    after = builder.after;
    where = builder.where;
    limit = builder.limit;
    state = builder.state;
    masks = new TreeMap<>(builder.masks);
    passphrase = builder.passphrase;
    keyFile = builder.keyFile;
    exact = builder.exact;
    audit = builder.audit;
    ossEndpoint = builder.ossEndpoint;
    threads = builder.threads;
    compression = builder.compression;
  }

  /** The output is a file, a folder that ends in {@code /}, or {@code oss://bucket/key}. */
  public static Builder tables(List<String> tables, String output) {
    check(!tables.isEmpty(), "Name a table, or give --query.");
    return new Builder(tables, Optional.empty(), output);
  }

  public static Builder query(String sql, String output) {
    Statement statement = oneStatement("--query", sql);
    check(statement.isQuery(), "--query takes a SELECT. Run other statements with `mcx sql`.");
    return new Builder(List.of(), Optional.of(statement), output);
  }

  private static Statement oneStatement(String option, String sql) {
    List<Statement> statements = ScriptParser.parse(option, sql);
    check(
        statements.size() == 1,
        option + " takes one piece of SQL, and this has " + statements.size() + ".");
    return statements.get(0);
  }

  static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw McxException.usage(otherwise);
    }
  }

  boolean encrypts() {
    return passphrase.isPresent() || keyFile.isPresent();
  }

  /** Each setting is the option of {@code mcx export} with the same name. */
  public static final class Builder {
    private final List<String> tables;
    private final Optional<Statement> query;
    private final String output;
    private final Map<String, MaskRule> masks = new HashMap<>();
    private Optional<OutputStream> stream = Optional.empty();
    private Optional<Format> format = Optional.empty();
    private List<String> columns = List.of();
    private Partition partition = Partition.NONE;
    private Partition after = Partition.NONE;
    private Optional<Statement> where = Optional.empty();
    private OptionalLong limit = OptionalLong.empty();
    private Optional<Path> state = Optional.empty();
    private Optional<String> passphrase = Optional.empty();
    private Optional<Path> keyFile = Optional.empty();
    private boolean exact;
    private Path audit = SettingsReader.mcxHome(System.getenv()).resolve("audit.jsonl");
    private Optional<String> ossEndpoint = Optional.empty();
    private OptionalInt threads = OptionalInt.empty();
    private Compression compression = Compression.DEFLATE;

    private Builder(List<String> tables, Optional<Statement> query, String output) {
      this.tables = List.copyOf(tables);
      this.query = query;
      this.output = output;
    }

    /** Writes to the stream, and leaves it open. The output is then only a name. */
    public Builder stream(OutputStream out) {
      stream = Optional.of(out);
      return this;
    }

    public Builder format(Format value) {
      format = Optional.of(value);
      return this;
    }

    public Builder columns(List<String> names) {
      columns = names.stream().map(Builder::columnName).collect(toList());
      check(new HashSet<>(columns).size() == columns.size(), "--columns names a column twice.");
      return this;
    }

    private static String columnName(String typed) {
      return typed.strip().replace("`", "").toLowerCase(Locale.ROOT);
    }

    public Builder partition(String spec) {
      partition = Partition.parse(spec);
      return this;
    }

    public Builder after(String spec) {
      after = Partition.parse(spec);
      return this;
    }

    public Builder where(String condition) {
      where = Optional.of(oneStatement("--where", condition));
      return this;
    }

    public Builder limit(long rows) {
      check(rows >= 0, "--limit cannot be negative.");
      limit = OptionalLong.of(rows);
      return this;
    }

    public Builder incremental(Path stateFile) {
      state = Optional.of(stateFile);
      return this;
    }

    public Builder mask(String column, String rule) {
      try {
        check(
            masks.put(columnName(column), MaskRule.named(rule)) == null,
            "--mask names the column " + column + " twice.");
      } catch (IllegalArgumentException e) {
        throw McxException.usage(McxException.reason(e));
      }
      return this;
    }

    public Builder encrypt(String secret) {
      check(!secret.isEmpty(), "--encrypt needs a passphrase in MCX_PASSPHRASE.");
      passphrase = Optional.of(secret);
      return this;
    }

    public Builder encryptTo(Path publicKeyFile) {
      keyFile = Optional.of(publicKeyFile);
      return this;
    }

    public Builder exact(boolean value) {
      exact = value;
      return this;
    }

    public Builder audit(Path log) {
      audit = log;
      return this;
    }

    public Builder ossEndpoint(String endpoint) {
      ossEndpoint = Optional.of(endpoint);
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

    public ExportOptions build() {
      check(
          query.isEmpty()
              || (partition.isNone() && after.isNone() && where.isEmpty() && state.isEmpty()),
          "--partition, --after, --where and --incremental need a table, not --query.");
      check(
          state.isEmpty() || limit.isEmpty(),
          "--limit would make --incremental pass over rows for good. Leave one out.");
      check(passphrase.isEmpty() || keyFile.isEmpty(), "Give --encrypt or --encrypt-to, not both.");
      return new ExportOptions(this);
    }
  }
}
