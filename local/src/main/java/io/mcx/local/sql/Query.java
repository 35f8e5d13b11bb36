package io.mcx.local.sql;

import static java.util.stream.Collectors.toList;

import com.alibaba.druid.sql.ast.SQLStatement;
import com.alibaba.druid.sql.ast.statement.SQLSelectStatement;
import com.alibaba.druid.sql.dialect.hive.ast.HiveInsertStatement;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.TypeInfo;
import io.mcx.local.engine.Engine;
import io.mcx.local.function.Builtins;
import io.mcx.local.function.Call;
import io.mcx.local.function.Casts;
import io.mcx.local.function.Coercion;
import io.mcx.local.function.UserFunctions;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Tokens;
import io.mcx.local.model.Types;
import io.mcx.local.store.BlockWriter;
import io.mcx.local.store.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The translation of one query or INSERT, and what its parts share. */
final class Query {
  final Session session;
  final Placeholders text;
  final Engine engine;
  final Builtins builtins;
  final UserFunctions functions;

  private Query(Session session, Engine engine, UserFunctions functions) {
    this.session = session;
    this.text = new Placeholders(session);
    this.engine = engine;
    this.builtins = new Builtins(session.casts);
    this.functions = functions;
  }

  static Optional<Rows> run(Session session, Tokens tokens) {
    Optional<Rows> result = Optional.empty();
    Runnable commit = () -> {};
    try (Engine engine = new Engine(session.store);
        UserFunctions functions = new UserFunctions(session.store, session.lease, session.flags)) {
      Query query = new Query(session, engine, functions);
      SQLStatement statement = query.text.parse(tokens);
      if (statement instanceof SQLSelectStatement) {
        result =
            Optional.of(
                new Selects(query, Map.of()).run(((SQLSelectStatement) statement).getSelect()));
      } else if (statement instanceof HiveInsertStatement) {
        commit = new Insert(query, (HiveInsertStatement) statement).prepare();
      } else {
        throw Refusal.unmodelled("this form of statement");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Only now, since closing a user's function can still fail the statement.
    commit.run();
    return result;
  }

  /** Runs translated SQL into a block. */
  Rows store(String sql, List<Field> columns) {
    try (BlockWriter block = new BlockWriter(session.lease, columns)) {
      engine.query(sql, Field.types(columns), block::add);
      return Rows.of(columns, block.finish());
    }
  }

  /** A conversion that needs no CAST. */
  Expr coerce(Expr expr, TypeInfo to) {
    if (Coercion.cost(expr.type, to) >= Coercion.IMPOSSIBLE) {
      throw Refusal.invalid(
          "A value of " + Types.name(expr.type) + " cannot be used as " + Types.name(to) + ".");
    }
    return cast(expr, to);
  }

  List<Expr> coerce(List<Expr> all, List<TypeInfo> types) {
    return IntStream.range(0, all.size())
        .mapToObj(i -> coerce(all.get(i), types.get(i)))
        .collect(toList());
  }

  Expr cast(Expr expr, TypeInfo to) {
    TypeInfo from = expr.type;
    if (Types.same(from, to)) {
      return expr;
    } else if (!Casts.isPossible(from, to)) {
      throw Refusal.unmodelled("CAST from " + Types.name(from) + " to " + Types.name(to));
    } else if (expr.isLiteral) {
      return Expr.literal(session.casts.cast(expr.value, from, to), to);
    } else if ((Types.isInteger(from) && Types.is(to, OdpsType.BIGINT))
        || (Types.is(from, OdpsType.VARCHAR) && Types.is(to, OdpsType.STRING))
        || (Types.is(from, OdpsType.DECIMAL) && Types.isLegacyDecimal(to))) {
      // The same value inside H2, so an index on it still serves a join.
      return new Expr(expr.sql, to);
    } else if (Types.isNumber(from) && Types.is(to, OdpsType.DOUBLE)) {
      return Expr.as(expr.sql, to);
    }
    return call(
        new Call(List.of(from), to, values -> session.casts.cast(values[0], from, to)),
        List.of(expr));
  }

  Expr call(Call call, List<Expr> arguments) {
    return new Expr(
        engine.call(
            call,
            coerce(arguments, call.parameters).stream()
                .map(argument -> argument.sql)
                .collect(toList())),
        call.result);
  }

  Expr call(String name, List<Expr> arguments) {
    List<TypeInfo> types = Expr.types(arguments);
    return call(
        builtins.find(name, types).orElseGet(() -> functions.scalar(name, types)), arguments);
  }
}
