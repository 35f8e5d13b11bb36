package io.mcx.local.sql;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.function.Casts;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Store;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** What one statement runs with. */
final class Session {
  static final String TYPES_FLAG = "odps.sql.type.system.odps2";
  static final String DECIMAL_FLAG = "odps.sql.decimal.odps2";

  final Store store;
  final Lease lease;
  final Map<String, String> flags;
  final Casts casts;

  Session(Store store, Lease lease, Map<String, String> given) {
    this.store = store;
    this.lease = lease;
    flags = new HashMap<>(store.properties());
    flags.putAll(given);
    try {
      casts = new Casts(ZoneId.of(flags.getOrDefault(Store.ZONE_FLAG, "Asia/Shanghai")));
    } catch (DateTimeException e) {
      throw Refusal.invalid(Store.ZONE_FLAG + " is not a time zone.");
    }
    if (isOn("odps.sql.hive.compatible")) {
      throw Refusal.unmodelled("Hive-compatible mode");
    }
  }

  boolean isOn(String flag) {
    return Boolean.parseBoolean(flags.get(flag));
  }

  /** A type that the statement writes out. Without the flag for 2.0 types, INT means BIGINT. */
  TypeInfo declared(TypeInfo written) {
    return Types.mapScalars(
        written,
        type -> {
          if (Types.is(type, OdpsType.DECIMAL)) {
            if (Types.isLegacyDecimal(type)) {
              return isOn(DECIMAL_FLAG) ? TypeInfoFactory.getDecimalTypeInfo(38, 18) : type;
            }
            require(DECIMAL_FLAG, type);
          } else if (Types.is(type, OdpsType.INT) && !isOn(TYPES_FLAG)) {
            return TypeInfoFactory.BIGINT;
          } else if (!Types.is(
              type,
              OdpsType.BIGINT,
              OdpsType.DOUBLE,
              OdpsType.STRING,
              OdpsType.DATETIME,
              OdpsType.BOOLEAN)) {
            require(TYPES_FLAG, type);
          }
          return type;
        });
  }

  private void require(String flag, TypeInfo type) {
    if (!isOn(flag)) {
      throw Refusal.invalid(
          "The type "
              + Types.name(type)
              + " is not enabled. Put `set "
              + flag
              + "=true;` before the statement.");
    }
  }
}
