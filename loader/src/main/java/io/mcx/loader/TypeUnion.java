package io.mcx.loader;

import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the type that holds a column whose type differs from file to file. */
final class TypeUnion {
  /**
   * Each kind holds those before it in its list. An integer in a DOUBLE is checked value by value.
   */
  private static final List<List<Kind>> WIDENINGS =
      List.of(
          List.of(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT, Kind.DOUBLE),
          List.of(Kind.FLOAT, Kind.DOUBLE),
          List.of(Kind.DATETIME, Kind.TIMESTAMP),
          List.of(Kind.STRING, Kind.BINARY));

  private static final DataType ANY_INTEGER = DataType.decimal(19, 0);

  private TypeUnion() {}

  static Optional<DataType> of(DataType one, DataType other) {
    if (one.equals(other) || other.kind() == Kind.VOID) {
      return Optional.of(one);
    } else if (one.kind() == Kind.VOID) {
      return Optional.of(other);
    } else if (one.isNested() && one.kind() == other.kind()) {
      return nested(one, other);
    }
    for (List<Kind> order : WIDENINGS) {
      if (order.contains(one.kind()) && order.contains(other.kind())) {
        return Optional.of(order.indexOf(one.kind()) > order.indexOf(other.kind()) ? one : other);
      }
    }
    return decimal(one.isInteger() ? ANY_INTEGER : one, other.isInteger() ? ANY_INTEGER : other);
  }

  private static Optional<DataType> decimal(DataType one, DataType other) {
    if (one.kind() != Kind.DECIMAL || other.kind() != Kind.DECIMAL) {
      return Optional.empty();
    }
    int scale = Math.max(one.scale(), other.scale());
    return Optional.of(
        DataType.decimal(
            Math.max(one.size() - one.scale(), other.size() - other.scale()) + scale, scale));
  }

  private static Optional<DataType> nested(DataType one, DataType other) {
    List<Column> parts = new ArrayList<>(one.children());
    for (Column part : other.children()) {
      int index = Column.indexOf(parts, part.name());
      Optional<DataType> union =
          index < 0 ? Optional.of(part.type()) : of(parts.get(index).type(), part.type());
      if (union.isEmpty()) {
        return union;
      } else if (index < 0) {
        parts.add(part);
      } else {
        parts.set(index, new Column(part.name(), union.get()));
      }
    }
    return Optional.of(one.withChildren(parts));
  }
}
