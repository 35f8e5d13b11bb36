package io.mcx.local.sql;

import com.alibaba.druid.sql.ast.statement.SQLAssignItem;
import com.alibaba.druid.sql.ast.statement.SQLInsertStatement;
import com.alibaba.druid.sql.dialect.hive.ast.HiveInsertStatement;
import com.aliyun.odps.type.TypeInfo;
import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import io.mcx.local.model.Field;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.Block;
import io.mcx.local.store.BlockWriter;
import io.mcx.local.store.Rows;
import io.mcx.local.store.Store;
import io.mcx.local.store.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** INSERT INTO and INSERT OVERWRITE, with static and dynamic partitions. */
final class Insert {
  private static final int MAX_DYNAMIC_PARTITIONS = 2_000;

  private final Query query;
  private final Selects selects;
  private final HiveInsertStatement statement;
  private final Table table;
  private final Map<String, String> fixedKeys = new HashMap<>();
  /** The columns that the statement fills, then its dynamic keys. */
  private final List<Field> targets = new ArrayList<>();

  private final Map<List<String>, BlockWriter> writers = new HashMap<>();

  Insert(Query query, HiveInsertStatement statement) {
    this.query = query;
    this.statement = statement;
    selects = new Selects(query, Map.of()).with(statement.getWith());
    table =
        query.session.store.table(Store.unqualified(selects.tableName(statement.getTableName())));
    statement
        .getColumns()
        .forEach(
            name ->
                targets.add(
                    table.columns().get(Field.indexOf(table.columns(), selects.tableName(name)))));
    if (targets.isEmpty()) {
      targets.addAll(table.columns());
    }
    if (statement.isIfNotExists() || new HashSet<>(targets).size() < targets.size()) {
      throw Refusal.unmodelled("this form of INSERT");
    }
    readPartition();
  }

  private void readPartition() {
    Expressions constants = new Expressions(selects, new Scope(From.NOTHING, null));
    Map<String, String> named = new HashMap<>();
    for (SQLAssignItem item :
        Objects.requireNonNullElse(statement.getPartitions(), List.<SQLAssignItem>of())) {
      String key = selects.tableName(item.getTarget());
      named.put(key, "");
      if (item.getValue() != null) {
        Expr value = constants.translate(item.getValue());
        if (value.value == null) {
          throw Refusal.invalid("The value of the partition key " + key + " must be a literal.");
        }
        fixedKeys.put(key, query.session.casts.text(value.value, value.type));
      }
    }
    table.values(named, true);
    targets.addAll(table.keys.subList(table.values(fixedKeys, false).size(), table.keys.size()));
  }

  /** Writes the rows into blocks, and returns the step that commits them. */
  Runnable prepare() throws IOException {
    Map<List<String>, Block> blocks = new HashMap<>();
    try (Closer opened = Closer.create()) {
      if (fixedKeys.size() == table.keys.size()) {
        writer(table.values(fixedKeys, true), opened);
      }
      From from = From.of(query.engine.source(rows()), "");
      if (from.slots.size() != targets.size()) {
        throw Refusal.invalid(
            "The INSERT needs " + targets.size() + " columns, but has " + from.slots.size() + ".");
      }
      List<TypeInfo> types = Field.types(targets);
      int[] places = targets.stream().mapToInt(table.columns()::indexOf).toArray();
      List<String> fixed = table.values(fixedKeys, false);
      query.engine.query(
          "SELECT " + Expr.list(query.coerce(from.columns(), types)) + from.clause(),
          types,
          values -> {
            Object[] row = new Object[table.columns().size()];
            List<String> partition = new ArrayList<>(fixed);
            for (int i = 0; i < values.length; i++) {
              if (places[i] >= 0) {
                row[places[i]] = values[i];
              } else if (values[i] == null) {
                throw Refusal.atRunTime(
                    "The dynamic partition key " + targets.get(i).name + " is NULL.");
              } else {
                partition.add(query.session.casts.text(values[i], types.get(i)));
              }
            }
            writer(partition, opened).add(row);
          });
      writers.forEach((partition, writer) -> blocks.put(partition, writer.finish()));
    }
    return () ->
        query.session.store.change(
            table,
            blocks.values(),
            changed ->
                blocks.forEach(
                    (partition, block) -> {
                      changed.addPartition(partition);
                      changed.write(partition, List.of(block), statement.isOverwrite());
                    }));
  }

  private Rows rows() {
    return statement.getQuery() != null
        ? selects.run(statement.getQuery())
        : selects.values(
            Lists.transform(statement.getValuesList(), SQLInsertStatement.ValuesClause::getValues),
            Field.types(targets));
  }

  private BlockWriter writer(List<String> partition, Closer opened) {
    if (writers.size() > MAX_DYNAMIC_PARTITIONS) {
      throw Refusal.unmodelled("more than " + MAX_DYNAMIC_PARTITIONS + " partitions in one INSERT");
    }
    return writers.computeIfAbsent(
        partition, key -> opened.register(new BlockWriter(query.session.lease, table.columns())));
  }
}
