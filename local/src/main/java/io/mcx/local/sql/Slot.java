package io.mcx.local.sql;

import com.aliyun.odps.type.TypeInfo;
import io.mcx.local.engine.Source;

/** A column that a query can name. */
final class Slot {
  final String table;
  final String name;
  final Source source;
  final int index;
  /** After USING, the right side's key is reached only through its table. */
  final boolean hidden;

  Slot(String table, String name, Source source, int index, boolean hidden) {
    this.table = table;
    this.name = name;
    this.source = source;
    this.index = index;
    this.hidden = hidden;
  }

  TypeInfo type() {
    return source.fields.get(index).type;
  }

  Expr expr() {
    return new Expr(source.column(index), type());
  }
}
