package io.mcx.local.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.druid.sql.ast.SQLDataType;
import com.alibaba.druid.sql.ast.SQLStatement;
import com.alibaba.druid.sql.dialect.odps.parser.OdpsStatementParser;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import com.google.common.collect.Iterables;
import io.mcx.local.function.Coercion;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Token;
import io.mcx.local.model.Tokens;
import io.mcx.local.model.Types;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Prepares a query for Druid, which misreads some literals, quoted names and types. Each becomes a
 * quoted name of the form {@code `#1`}, so that Druid decides only the structure.
 */
final class Placeholders {
  /** Druid accepts these, and the translator would pass over them without a word. */
  private static final List<String> UNMODELLED =
      List.of(
          "tablesample (",
          "rollup (",
          "cube (",
          "with rollup",
          "with cube",
          "grouping sets",
          "distribute by",
          "sort by",
          "cluster by",
          "zorder by",
          "connect by",
          "start with",
          "filter (",
          "within group",
          "pivot (",
          "unpivot (",
          "with recursive",
          "natural join",
          "ignore nulls",
          "for update",
          "transform (",
          "fetch first",
          "fetch next",
          "select top",
          "select unique",
          ") qualify",
          "as of",
          "group by all");

  private static final Pattern NUMBER = Pattern.compile("(.*?)(BD|[LSYDF])?");

  private final Session session;
  private final Map<String, String> byText = new HashMap<>();
  private final Map<String, Object> meanings = new HashMap<>();

  Placeholders(Session session) {
    this.session = session;
  }

  SQLStatement parse(Tokens tokens) {
    StringJoiner text = new StringJoiner(" ");
    Deque<Boolean> insideCast = new ArrayDeque<>();
    for (Token previous = tokens.peek(0); !tokens.atEnd(); ) {
      refuseUnmodelled(tokens);
      Token token = tokens.next();
      if (token.is("(")) {
        insideCast.push(previous.is("cast"));
      } else if (token.is(")")) {
        insideCast.poll();
      }
      text.add(rewrite(token, tokens));
      if (token.is("as") && Boolean.TRUE.equals(insideCast.peek())) {
        TypeInfo type = session.declared(Types.parse(tokens));
        text.add(hold("type " + Types.name(type), type).replaceAll("`#(\\d+)`", "type$1"));
      }
      previous = token;
    }
    try {
      return Iterables.getOnlyElement(
          new OdpsStatementParser(text.toString()).parseStatementList());
    } catch (RuntimeException e) {
      Matcher token =
          Pattern.compile("token (?:IDENTIFIER )?(\\S+)").matcher(String.valueOf(e.getMessage()));
      String near = token.find() ? token.group(1) : "EOF";
      throw Tokens.syntax(
          "invalid token " + (near.equals("EOF") ? "at the end" : "'" + shown(near) + "'"));
    }
  }

  private String shown(String token) {
    return byText.entrySet().stream()
        .filter(entry -> entry.getValue().equals(token))
        .map(entry -> entry.getKey().split(" ", 2)[1])
        .findAny()
        .orElse(token);
  }

  private static void refuseUnmodelled(Tokens tokens) {
    if (tokens.peek(0).kind == Token.Kind.WORD || tokens.peek(1).kind == Token.Kind.WORD) {
      for (String clause : UNMODELLED) {
        if (clause.regionMatches(true, 0, tokens.peek(0).text, 0, 1)
            && tokens.accept(clause.split(" ", -1))) {
          throw Refusal.unmodelled(clause.replaceAll("[()]", "").strip().toUpperCase(Locale.ROOT));
        }
      }
    }
  }

  private String rewrite(Token token, Tokens rest) {
    if (token.kind == Token.Kind.QUOTED) {
      String name = token.text.toLowerCase(Locale.ROOT);
      return name.matches("[a-z]\\w*") ? "`" + name + "`" : hold("name " + name, name);
    } else if (token.kind == Token.Kind.STRING) {
      return hold("string " + token.text, Expr.literal(token.bytes(), TypeInfoFactory.STRING));
    } else if (token.kind == Token.Kind.NUMBER && !token.text.matches("\\d{1,18}")) {
      return hold("number " + token.text, number(token.text));
    } else if (rest.peek(0).kind == Token.Kind.STRING
        && Stream.of("date", "datetime", "timestamp").anyMatch(token::is)) {
      TypeInfo type = session.declared(Types.parse(token.text));
      Token text = rest.next();
      return hold(
          Types.name(type) + " " + text.text,
          Expr.literal(session.casts.cast(text.bytes(), TypeInfoFactory.STRING, type), type));
    }
    return token.text;
  }

  private String hold(String text, Object meaning) {
    String name = byText.computeIfAbsent(text, key -> "`#" + byText.size() + "`");
    meanings.put(name, meaning);
    return name;
  }

  Expr number(String text) {
    Matcher parts = NUMBER.matcher(text.toUpperCase(Locale.ROOT));
    String suffix = parts.matches() ? Objects.toString(parts.group(2), "") : "";
    BigDecimal value = new BigDecimal(parts.group(1));
    int bits = parts.group(1).matches("-?\\d+") ? value.unscaledValue().bitLength() : Long.SIZE;
    TypeInfo type =
        bits >= Long.SIZE
            ? TypeInfoFactory.DOUBLE
            : bits < Integer.SIZE && session.isOn(Session.TYPES_FLAG)
                ? TypeInfoFactory.INT
                : TypeInfoFactory.BIGINT;
    if (suffix.equals("BD")) {
      type =
          session.isOn(Session.DECIMAL_FLAG)
              ? Coercion.decimal(
                  Math.max(0, value.precision() - value.scale()), Math.max(0, value.scale()))
              : TypeInfoFactory.DECIMAL;
    } else if (!suffix.isEmpty()) {
      type =
          session.declared(
              List.of(
                      TypeInfoFactory.BIGINT,
                      TypeInfoFactory.SMALLINT,
                      TypeInfoFactory.TINYINT,
                      TypeInfoFactory.DOUBLE,
                      TypeInfoFactory.FLOAT)
                  .get("LSYDF".indexOf(suffix)));
    }
    return Expr.literal(
        session.casts.cast(parts.group(1).getBytes(UTF_8), TypeInfoFactory.STRING, type), type);
  }

  /** The literal that a name in Druid's tree stands for, if it does. */
  Optional<Expr> literal(String name) {
    return Optional.ofNullable(meanings.get(name))
        .filter(Expr.class::isInstance)
        .map(Expr.class::cast);
  }

  TypeInfo type(SQLDataType written) {
    Object type = meanings.get(written.getName().replaceAll("type(\\d+)", "`#$1`"));
    if (!(type instanceof TypeInfo)) {
      throw Refusal.unmodelled("this form of CAST");
    }
    return (TypeInfo) type;
  }

  /** A name in Druid's tree, as the user meant it, in lower case. */
  String name(String written) {
    Object meaning =
        meanings.getOrDefault(written, written.replace("`", "").toLowerCase(Locale.ROOT));
    if (!(meaning instanceof String)) {
      throw Tokens.syntax("expected a name, but found '" + shown(written) + "'");
    }
    return (String) meaning;
  }
}
