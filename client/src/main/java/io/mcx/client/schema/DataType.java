package io.mcx.client.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** A MaxCompute type. Its text is the one that DDL takes. */
public final class DataType {
  /** The kinds of type. VOID is that of a value known only to be NULL. */
  public enum Kind {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    VARCHAR,
    CHAR,
    BINARY,
    DATE,
    DATETIME,
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT,
    VOID
  }

  public static final int MAX_PRECISION = 38;
  public static final int MAX_SCALE = 18;
  public static final int MAX_DEPTH = 20;
  public static final DataType STRING = of(Kind.STRING);

  /** A bare DECIMAL, the type of MaxCompute 1.0, is (54,18). */
  private static final int LEGACY_PRECISION = 54;

  private final Kind kind;
  private final int size;
  private final int scale;
  private final List<Column> children;

  private DataType(Kind kind, int size, int scale, List<Column> children) {
    this.kind = kind;
    this.size = size;
    this.scale = scale;
    this.children = List.copyOf(children);
  }

  /** A type without parameters. */
  public static DataType of(Kind kind) {
    return kind == Kind.DECIMAL ? decimal(LEGACY_PRECISION, MAX_SCALE) : sized(kind, 0);
  }

  static DataType sized(Kind kind, int length) {
    return new DataType(kind, length, 0, List.of());
  }

  public static DataType decimal(int precision, int scale) {
    return new DataType(Kind.DECIMAL, precision, scale, List.of());
  }

  public static DataType array(DataType element) {
    return new DataType(Kind.ARRAY, 0, 0, List.of(new Column("element", element)));
  }

  public static DataType map(DataType key, DataType value) {
    return new DataType(
        Kind.MAP, 0, 0, List.of(new Column("key", key), new Column("value", value)));
  }

  public static DataType struct(List<Column> fields) {
    return new DataType(Kind.STRUCT, 0, 0, fields);
  }

  /** Reads a type as DDL or the service writes it, in any letter case. */
  public static DataType parse(String text) {
    return new TypeParser(text).whole();
  }

  public Kind kind() {
    return kind;
  }

  /** The precision of a DECIMAL, or the length of a CHAR or VARCHAR. */
  public int size() {
    return size;
  }

  public int scale() {
    return scale;
  }

  /** An array's element; a map's key and value; a struct's fields. */
  public List<Column> children() {
    return children;
  }

  public DataType child(int index) {
    return children.get(index).type();
  }

  /** The same shape, with each scalar type replaced. */
  public DataType mapScalars(UnaryOperator<DataType> change) {
    if (!isNested()) {
      return change.apply(this);
    }
    List<Column> changed = new ArrayList<>();
    for (Column child : children) {
      changed.add(new Column(child.name(), child.type().mapScalars(change)));
    }
    return withChildren(changed);
  }

  /** A nested type of the same kind, with other parts. */
  public DataType withChildren(List<Column> parts) {
    return new DataType(kind, 0, 0, parts);
  }

  /** Whether this type, or one inside it, passes the test. */
  public boolean contains(Predicate<DataType> test) {
    boolean found = test.test(this);
    for (int i = 0; i < children.size() && !found; i++) {
      found = child(i).contains(test);
    }
    return found;
  }

  public boolean isNested() {
    return kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT;
  }

  public boolean isInteger() {
    return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
  }

  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
  }

  public boolean isLegacyDecimal() {
    return kind == Kind.DECIMAL && size == LEGACY_PRECISION && scale == MAX_SCALE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof DataType)) {
      return false;
    }
    DataType that = (DataType) other;
    return kind == that.kind
        && size == that.size
        && scale == that.scale
        && children.equals(that.children);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, size, scale, children);
  }

  @Override
  public String toString() {
    if (isNested()) {
      StringJoiner text = new StringJoiner(",", kind + "<", ">");
      for (Column child : children) {
        text.add((kind == Kind.STRUCT ? SqlText.name(child.name()) + ":" : "") + child.type());
      }
      return text.toString();
    } else if (size == 0 || isLegacyDecimal()) {
      return kind.name();
    }
    return kind + "(" + size + (kind == Kind.DECIMAL ? "," + scale : "") + ")";
  }
}
