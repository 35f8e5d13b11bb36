package io.mcx.local.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Token;
import io.mcx.local.model.Tokens;
import io.mcx.local.model.Types;
import io.mcx.local.store.Part;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import io.mcx.local.store.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * CREATE, DROP, ALTER and TRUNCATE. Read from tokens, since Druid skips clauses that it does not
 * know.
 */
final class Definitions {
  private final Session session;
  private final Store store;
  private final Tokens tokens;

  Definitions(Session session, Tokens tokens) {
    this.session = session;
    this.store = session.store;
    this.tokens = tokens;
  }

  /** Returns false if the statement is a query or an INSERT. */
  boolean tryRun() {
    if (tokens.accept("create", "table")) {
      create();
    } else if (tokens.accept("drop", "table")) {
      drop();
    } else if (tokens.accept("alter", "table")) {
      alter(store.table(tableName()));
    } else if (tokens.accept("truncate", "table")) {
      truncate(store.table(tableName()));
    } else if (Stream.of("select", "with", "insert", "values", "(").anyMatch(tokens.peek(0)::is)) {
      return false;
    } else {
      throw Refusal.unmodelled(
          "statements that start with " + tokens.peek(0) + " " + tokens.peek(1));
    }
    return true;
  }

  private String tableName() {
    String name = tokens.name();
    return Store.unqualified(tokens.accept(".") ? name + "." + tokens.name() : name);
  }

  private void end() {
    if (!tokens.atEnd()) {
      throw Refusal.unmodelled("the clause that starts with " + tokens.peek(0));
    }
  }

  private void create() {
    boolean mayExist = tokens.accept("if", "not", "exists");
    String name = tableName();
    List<Field> columns = tokens.peek(0).is("(") ? fields() : List.of();
    String comment = comment();
    List<Field> keys = tokens.accept("partitioned", "by") ? fields() : List.of();
    if (columns.isEmpty() && tokens.accept("like")) {
      Table model = store.table(tableName());
      columns = model.columns();
      keys = model.keys;
    }
    int lifecycle = tokens.accept("lifecycle") ? tokens.integer() : -1;
    Table table;
    if (!columns.isEmpty()) {
      end();
      table = new Table(name, columns, keys);
    } else if (!keys.isEmpty() || !tokens.accept("as")) {
      throw tokens.unexpected("columns, LIKE or AS");
    } else if (mayExist && store.has(name)) {
      return;
    } else {
      Rows rows =
          Query.run(session, tokens).orElseThrow(() -> Tokens.syntax("expected a query after AS"));
      table = new Table(name, rows.columns, List.of());
      rows.parts.forEach(part -> fill(table, part));
    }
    table.comment = comment;
    table.lifecycle = lifecycle;
    store.create(table, mayExist);
  }

  private static void fill(Table table, Part part) {
    table.write(List.of(), part.blocks, false);
  }

  private List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    tokens.expect("(");
    do {
      fields.add(new Field(tokens.name(), session.declared(Types.parse(tokens)), comment()));
      if (Stream.of("not", "default", "primary").anyMatch(tokens.peek(0)::is)) {
        throw Refusal.unmodelled("constraints and default values");
      }
    } while (tokens.accept(","));
    tokens.expect(")");
    return fields;
  }

  private String comment() {
    return tokens.accept("comment")
        ? new String(tokens.expect(Token.Kind.STRING).bytes(), UTF_8)
        : "";
  }

  private void drop() {
    boolean mayLack = tokens.accept("if", "exists");
    String name = tableName();
    end();
    if (!mayLack || store.has(name)) {
      store.drop(name);
    }
  }

  private void truncate(Table seen) {
    List<String> prefix =
        seen.values(tokens.peek(0).is("partition") ? partition() : Map.of(), false);
    if (prefix.isEmpty() && !seen.keys.isEmpty()) {
      throw Refusal.invalid("Name the partition of " + seen.name + " to truncate.");
    }
    change(
        seen,
        table ->
            table.rows(prefix).parts.forEach(part -> table.write(part.values, List.of(), true)));
  }

  private void alter(Table seen) {
    if (tokens.accept("add", "columns")) {
      List<Field> more = fields();
      change(seen, table -> table.addColumns(more));
    } else if (tokens.accept("set", "lifecycle")) {
      int days = tokens.integer();
      change(seen, table -> table.lifecycle = days);
    } else if (tokens.accept("add")) {
      addPartitions(seen, tokens.accept("if", "not", "exists"));
    } else if (tokens.accept("drop")) {
      dropPartitions(seen, tokens.accept("if", "exists"));
    } else {
      throw Refusal.unmodelled("ALTER TABLE with " + tokens.peek(0));
    }
  }

  private void addPartitions(Table seen, boolean mayExist) {
    List<List<String>> partitions = partitions(seen, true);
    change(
        seen,
        table -> {
          for (List<String> values : partitions) {
            if (table.has(values) && !mayExist) {
              throw Refusal.invalid(
                  "The partition " + values + " of " + table.name + " already exists.");
            }
            table.addPartition(values);
          }
        });
  }

  private void dropPartitions(Table seen, boolean mayLack) {
    List<List<String>> prefixes = partitions(seen, false);
    change(
        seen,
        table -> {
          for (List<String> prefix : prefixes) {
            List<Part> parts = table.rows(prefix).parts;
            if (parts.isEmpty() && !mayLack) {
              throw Refusal.missing(
                  "NoSuchPartition", "The partition " + prefix + " of " + table.name);
            }
            parts.forEach(part -> table.dropPartition(part.values));
          }
        });
  }

  private void change(Table seen, Consumer<Table> edit) {
    end();
    store.change(seen, List.of(), edit);
  }

  private List<List<String>> partitions(Table table, boolean whole) {
    List<List<String>> partitions = new ArrayList<>();
    do {
      partitions.add(table.values(partition(), whole));
    } while (tokens.accept(",") || tokens.peek(0).is("partition"));
    return partitions;
  }

  private Map<String, String> partition() {
    if (!tokens.accept("partition", "(")) {
      throw Refusal.unmodelled("ALTER TABLE with " + tokens.peek(0));
    }
    Map<String, String> spec = new HashMap<>();
    do {
      String key = tokens.name();
      tokens.expect("=");
      spec.put(
          key,
          tokens.peek(0).kind == Token.Kind.STRING
              ? tokens.next().text
              : (tokens.accept("-") ? "-" : "") + tokens.expect(Token.Kind.NUMBER).text);
    } while (tokens.accept(","));
    tokens.expect(")");
    return spec;
  }
}
