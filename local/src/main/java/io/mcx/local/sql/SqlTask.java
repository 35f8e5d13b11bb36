package io.mcx.local.sql;

import io.mcx.local.model.Tokens;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import java.util.Map;
import java.util.Optional;

/** Runs the statement of one task. */
public final class SqlTask {
  private final Session session;

  /** The lease holds a result's rows for as long as the caller keeps it. */
  public SqlTask(Store store, Lease lease, Map<String, String> flags) {
    session = new Session(store, lease, flags);
  }

  /** The rows of a query; empty for any other statement. */
  public Optional<Rows> run(String sql) {
    Tokens tokens = new Tokens(sql);
    return new Definitions(session, tokens).tryRun()
        ? Optional.empty()
        : Query.run(session, tokens);
  }

  /** A result as the service writes it into a task: CSV, or a table for odpscmd. */
  public String text(Rows result) {
    return ResultText.of(
        session,
        result,
        "HumanReadable".equalsIgnoreCase(session.flags.get("odps.sql.select.output.format")));
  }
}
