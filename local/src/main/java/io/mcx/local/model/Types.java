package io.mcx.local.model;

import static java.util.stream.Collectors.toList;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.ArrayTypeInfo;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.MapTypeInfo;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** Reads and names types. The SDK's parser is not used: it depends on the JVM's locale. */
public final class Types {
  private static final int MAX_DEPTH = 20;
  private static final Set<OdpsType> SIMPLE =
      EnumSet.of(
          OdpsType.BOOLEAN,
          OdpsType.TINYINT,
          OdpsType.SMALLINT,
          OdpsType.INT,
          OdpsType.BIGINT,
          OdpsType.FLOAT,
          OdpsType.DOUBLE,
          OdpsType.STRING,
          OdpsType.BINARY,
          OdpsType.DATE,
          OdpsType.DATETIME,
          OdpsType.TIMESTAMP,
          OdpsType.VOID);

  private Types() {}

  public static TypeInfo parse(String text) {
    return parse(new Tokens(text));
  }

  public static TypeInfo parse(Tokens tokens) {
    return parse(tokens, 0);
  }

  private static TypeInfo parse(Tokens tokens, int depth) {
    if (depth > MAX_DEPTH) {
      throw Refusal.invalid("A type is nested more than " + MAX_DEPTH + " levels deep.");
    }
    String name = tokens.name().toUpperCase(Locale.ROOT);
    switch (name) {
      case "DECIMAL":
        return tokens.accept("(") ? decimal(tokens) : TypeInfoFactory.DECIMAL;
      case "VARCHAR":
        return TypeInfoFactory.getVarcharTypeInfo(length(tokens, 65_535));
      case "CHAR":
        return TypeInfoFactory.getCharTypeInfo(length(tokens, 255));
      case "ARRAY":
      case "MAP":
      case "STRUCT":
        return nested(OdpsType.valueOf(name), tokens, depth);
      default:
        return SIMPLE.stream()
            .filter(kind -> kind.name().equals(name))
            .findAny()
            .map(TypeInfoFactory::getPrimitiveTypeInfo)
            .orElseThrow(() -> Refusal.unmodelled("the type " + name));
    }
  }

  private static TypeInfo decimal(Tokens tokens) {
    int precision = tokens.integer();
    int scale = tokens.accept(",") ? tokens.integer() : 0;
    tokens.expect(")");
    if (precision < 1 || precision > 38 || scale > Math.min(18, precision)) {
      throw Refusal.invalid(
          "DECIMAL takes a precision from 1 to 38, and a scale up to that or 18.");
    }
    return TypeInfoFactory.getDecimalTypeInfo(precision, scale);
  }

  private static int length(Tokens tokens, int most) {
    tokens.expect("(");
    int length = tokens.integer();
    tokens.expect(")");
    if (length < 1 || length > most) {
      throw Refusal.invalid("The length " + length + " is not from 1 to " + most + ".");
    }
    return length;
  }

  private static TypeInfo nested(OdpsType kind, Tokens tokens, int depth) {
    List<String> names = new ArrayList<>();
    List<TypeInfo> parts = new ArrayList<>();
    tokens.expect("<");
    do {
      if (kind == OdpsType.STRUCT) {
        names.add(tokens.name());
        tokens.expect(":");
      }
      parts.add(parse(tokens, depth + 1));
    } while (tokens.accept(","));
    tokens.expect(">");
    return nested(kind, names, parts);
  }

  /** Only a struct has names. */
  public static TypeInfo nested(OdpsType kind, List<String> names, List<TypeInfo> parts) {
    if (kind == OdpsType.STRUCT && new HashSet<>(names).size() == parts.size()) {
      return TypeInfoFactory.getStructTypeInfo(names, parts);
    } else if (kind == OdpsType.ARRAY && parts.size() == 1) {
      return TypeInfoFactory.getArrayTypeInfo(parts.get(0));
    } else if (kind == OdpsType.MAP && parts.size() == 2 && !isNested(parts.get(0))) {
      return TypeInfoFactory.getMapTypeInfo(parts.get(0), parts.get(1));
    }
    throw Refusal.invalid(
        "An ARRAY takes one type, a MAP a scalar key and a value, and a STRUCT distinct names.");
  }

  /** An array's element; a map's key and value; a struct's fields. */
  public static List<TypeInfo> parts(TypeInfo type) {
    switch (type.getOdpsType()) {
      case ARRAY:
        return List.of(((ArrayTypeInfo) type).getElementTypeInfo());
      case MAP:
        return List.of(
            ((MapTypeInfo) type).getKeyTypeInfo(), ((MapTypeInfo) type).getValueTypeInfo());
      case STRUCT:
        return ((StructTypeInfo) type).getFieldTypeInfos();
      default:
        return List.of();
    }
  }

  public static List<String> fieldNames(TypeInfo type) {
    return type instanceof StructTypeInfo ? ((StructTypeInfo) type).getFieldNames() : List.of();
  }

  /** The same shape, with each scalar type replaced. */
  public static TypeInfo mapScalars(TypeInfo type, UnaryOperator<TypeInfo> change) {
    return isNested(type)
        ? nested(
            type.getOdpsType(),
            fieldNames(type),
            parts(type).stream().map(part -> mapScalars(part, change)).collect(toList()))
        : change.apply(type);
  }

  /** As the service writes it, such as {@code map<string,array<int>>}. */
  public static String name(TypeInfo type) {
    if (!isNested(type)) {
      return type.getTypeName().toLowerCase(Locale.ROOT);
    }
    StringJoiner text =
        new StringJoiner(",", type.getOdpsType().name().toLowerCase(Locale.ROOT) + "<", ">");
    Iterator<String> names = fieldNames(type).iterator();
    for (TypeInfo part : parts(type)) {
      text.add((names.hasNext() ? quoted(names.next()) + ":" : "") + name(part));
    }
    return text.toString();
  }

  private static String quoted(String name) {
    return name.matches("[\\p{L}_][\\p{L}\\w]*") ? name : "`" + name.replace("`", "``") + "`";
  }

  public static boolean same(TypeInfo one, TypeInfo other) {
    return name(one).equals(name(other));
  }

  public static boolean isNested(TypeInfo type) {
    return is(type, OdpsType.ARRAY, OdpsType.MAP, OdpsType.STRUCT);
  }

  public static boolean isInteger(TypeInfo type) {
    return is(type, OdpsType.TINYINT, OdpsType.SMALLINT, OdpsType.INT, OdpsType.BIGINT);
  }

  public static boolean isFloating(TypeInfo type) {
    return is(type, OdpsType.FLOAT, OdpsType.DOUBLE);
  }

  public static boolean isNumber(TypeInfo type) {
    return isInteger(type) || isFloating(type) || is(type, OdpsType.DECIMAL);
  }

  public static boolean isText(TypeInfo type) {
    return is(type, OdpsType.STRING, OdpsType.VARCHAR, OdpsType.CHAR);
  }

  public static boolean isTime(TypeInfo type) {
    return is(type, OdpsType.DATE, OdpsType.DATETIME, OdpsType.TIMESTAMP);
  }

  /** The DECIMAL of MaxCompute 1.0, which has no parameters. */
  public static boolean isLegacyDecimal(TypeInfo type) {
    return type instanceof DecimalTypeInfo && ((DecimalTypeInfo) type).getPrecision() > 38;
  }

  public static boolean is(TypeInfo type, OdpsType... kinds) {
    return Arrays.asList(kinds).contains(type.getOdpsType());
  }
}
