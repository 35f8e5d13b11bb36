package io.mcx.loader.convert;

import com.google.common.base.Utf8;
import io.mcx.client.UnfitValue;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.DataType.Kind;
import io.mcx.loader.parquet.Leaf;
import java.nio.ByteBuffer;
import java.util.UUID;
import javax.annotation.Nullable;

/**
 * Gives each Parquet scalar its MaxCompute type, and its conversion to any type that can hold it.
 */
final class Conversions {
  private static final DataType UINT64 = DataType.decimal(20, 0);

  private Conversions() {}

  static DataType naturalType(Leaf leaf) {
    switch (leaf.meaning()) {
      case INTEGER:
        int bits = leaf.isSigned() ? leaf.precision() : 2 * leaf.precision();
        return bits > 64
            ? UINT64
            : DataType.of(
                bits == 8
                    ? Kind.TINYINT
                    : bits == 16 ? Kind.SMALLINT : bits == 32 ? Kind.INT : Kind.BIGINT);
      case DECIMAL:
        return DataType.decimal(leaf.precision(), leaf.scale());
      case FLOAT16:
        return DataType.of(Kind.FLOAT);
      case TEXT:
      case UUID:
      case TIME:
        return DataType.STRING;
      case TIMESTAMP:
        return DataType.of(leaf.scale() == 3 ? Kind.DATETIME : Kind.TIMESTAMP);
      case INT96:
        return DataType.of(Kind.TIMESTAMP);
      case NULL:
        return DataType.of(Kind.VOID);
      default:
        return DataType.of(Kind.valueOf(leaf.meaning().name()));
    }
  }

  /** Null if values of the one type have no exact form in the other. */
  @Nullable
  static Conversion between(Leaf leaf, DataType target, ValueRules rules) {
    BytesTarget bytes = new BytesTarget(target, rules.maxFieldBytes());
    switch (leaf.meaning()) {
      case NULL:
        return (raw, page, out) -> {
          throw new UnfitValue("a column of the all-null type has a value. Write the file again.");
        };
      case BOOLEAN:
        if (target.isText()) {
          return (raw, page, out) -> bytes.put(raw == 0 ? "false" : "true", out);
        }
        return target.kind() == Kind.BOOLEAN ? (raw, page, out) -> out.putBoolean(raw != 0) : null;
      case INTEGER:
      case DECIMAL:
        return new NumberConversions(leaf, target, bytes).fromExact();
      case FLOAT16:
      case FLOAT:
      case DOUBLE:
        return new NumberConversions(leaf, target, bytes).fromFloating();
      case TEXT:
        return target.isText() || target.kind() == Kind.BINARY ? bytes : null;
      case BINARY:
        return target.kind() == Kind.BINARY ? bytes : target.isText() ? binaryAsText(bytes) : null;
      case UUID:
        return target.kind() == Kind.BINARY ? bytes : target.isText() ? uuid(bytes) : null;
      default:
        return new TimeConversions(leaf, target, bytes, rules.zone()).conversion();
    }
  }

  /** Impala and old Hive write text without saying so. */
  private static Conversion binaryAsText(BytesTarget text) {
    return (raw, page, out) -> {
      if (!Utf8.isWellFormed(page, Wire.offset(raw), Wire.length(raw))) {
        throw new UnfitValue("the bytes are not UTF-8 text. Load the column as BINARY.");
      }
      text.write(raw, page, out);
    };
  }

  private static Conversion uuid(BytesTarget text) {
    return (raw, page, out) -> {
      ByteBuffer halves = ByteBuffer.wrap(page, Wire.offset(raw), Wire.length(raw));
      text.put(new UUID(halves.getLong(), halves.getLong()).toString(), out);
    };
  }
}
