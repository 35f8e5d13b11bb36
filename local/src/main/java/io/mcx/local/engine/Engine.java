package io.mcx.local.engine;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.type.TypeInfo;
import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import io.mcx.local.function.Call;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.RowCursor;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import javax.annotation.Nullable;
import org.apache.commons.io.FileUtils;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbc.JdbcException;
import org.h2.jdbc.JdbcResultSet;
import org.h2.util.JdbcUtils;
import org.h2.value.Value;

/**
 * A private H2 database for one statement. It runs only SQL that the translator wrote: users' names
 * never reach it, so neither can their calls reach H2's own functions.
 */
public final class Engine implements AutoCloseable {
  private static final ThreadLocal<List<Call>> CALLS = ThreadLocal.withInitial(ArrayList::new);
  /** Above this much input, H2 gets a folder for what it sorts and joins. */
  private static final long IN_MEMORY_BYTES = 4 << 20;

  private final Store store;
  private final List<Source> pending = new ArrayList<>();
  private final Closer opened = Closer.create();
  private int sources;
  private long inputBytes;
  @Nullable private JdbcConnection connection;
  private boolean onDisk;

  public Engine(Store store) {
    this.store = store;
  }

  public Source source(Rows rows) {
    Source source = new Source(rows, ++sources);
    pending.add(source);
    inputBytes += rows.bytes();
    return source;
  }

  /** SQL that makes H2 call the function for each row. */
  public String call(Call call, List<String> arguments) {
    CALLS.get().add(call);
    return "CAST(JAVA_CALL("
        + (CALLS.get().size() - 1)
        + arguments.stream().map(argument -> "," + argument).collect(joining())
        + ") AS "
        + H2Values.sqlType(call.result)
        + ")";
  }

  /** H2's way into Java. */
  public static Value invoke(int number, Value... arguments) {
    Call call = CALLS.get().get(number);
    Object[] values = new Object[arguments.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = H2Values.fromH2(arguments[i], call.parameters.get(i));
    }
    return H2Values.toH2(call.body.apply(values), call.result);
  }

  public void query(String sql, List<TypeInfo> types, Consumer<Object[]> out) {
    try (Statement statement = connect().createStatement()) {
      for (Source source : List.copyOf(pending)) {
        if (sql.contains(source.sql)) {
          pending.remove(source);
          show(source, statement);
        }
      }
      try (JdbcResultSet result = (JdbcResultSet) statement.executeQuery(sql)) {
        while (result.next()) {
          checkStopped();
          Object[] row = new Object[types.size()];
          for (int i = 0; i < row.length; i++) {
            row[i] = H2Values.fromH2(result.getInternal(i + 1), types.get(i));
          }
          out.accept(row);
        }
      }
    } catch (SQLException e) {
      throw explain(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void show(Source source, Statement statement) throws SQLException, IOException {
    SessionLocal session = (SessionLocal) connect().getSession();
    boolean decodes = !source.used.isEmpty() && source.used.first() < source.rows.columns.size();
    String name = source.copied ? source.name + "s" : source.name;
    session
        .getDatabase()
        .getMainSchema()
        .add(
            new ScanTable(
                session,
                name,
                source,
                () -> opened.register(new RowCursor(store.blocks(), source.rows, 0, decodes))));
    if (source.copied) {
      String columns = source.used.stream().map(index -> ", C" + index).collect(joining());
      statement.execute(
          "CREATE TABLE "
              + source.sql
              + " AS SELECT TRUE AS PRESENT"
              + columns
              + " FROM \""
              + name
              + "\"");
      List<String> keys = source.indexed.stream().map(index -> "C" + index).collect(toList());
      // One index starts with each key and holds them all, for a join on any or all of them.
      for (int i = 0; i < keys.size(); i++) {
        statement.execute("CREATE INDEX ON " + source.sql + " (" + String.join(",", keys) + ")");
        Collections.rotate(keys, 1);
      }
    }
  }

  /** Each query needs only its own sources, so a later, larger one can move to a new database. */
  private JdbcConnection connect() throws SQLException, IOException {
    if (connection == null || (!onDisk && inputBytes > IN_MEMORY_BYTES)) {
      onDisk = inputBytes > IN_MEMORY_BYTES;
      String place = "mem:";
      if (onDisk) {
        Path folder = store.scratch();
        opened.register(() -> FileUtils.deleteDirectory(folder.toFile()));
        // In H2's URLs a semicolon starts a setting.
        place = "file:" + folder.toAbsolutePath().resolve("h2").toString().replace(";", "\\;");
      }
      JdbcConnection made =
          new JdbcConnection(
              "jdbc:h2:"
                  + place
                  + ";LAZY_QUERY_EXECUTION=1;TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE;MAX_COMPACT_TIME=0",
              new Properties(),
              "",
              "",
              false);
      opened.register(() -> JdbcUtils.closeSilently(made));
      try (Statement statement = made.createStatement()) {
        statement.execute("CREATE ALIAS JAVA_CALL FOR '" + Engine.class.getName() + ".invoke'");
      }
      connection = made;
    }
    return connection;
  }

  static void checkStopped() {
    if (Thread.currentThread().isInterrupted()) {
      throw Refusal.atRunTime("The instance was stopped.");
    }
  }

  private static RuntimeException explain(SQLException failure) {
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof Refusal) {
      return (Refusal) cause;
    } else if (failure.getErrorCode() == ErrorCode.DIVISION_BY_ZERO_1) {
      return Refusal.atRunTime("Division by zero.");
    } else if (failure.getErrorCode() == ErrorCode.OUT_OF_MEMORY) {
      return Refusal.atRunTime(
          "The query needs more than the local service's heap. Give JAVA_OPTS a larger -Xmx.");
    }
    String message =
        cause instanceof JdbcException
            ? ((JdbcException) cause).getOriginalMessage()
            : cause.getMessage();
    return Refusal.atRunTime("The query failed: " + message + ".");
  }

  @Override
  public void close() throws IOException {
    CALLS.remove();
    opened.close();
  }
}
