package io.mcx.local.function;

import static java.util.stream.Collectors.joining;

import com.aliyun.odps.data.Binary;
import com.aliyun.odps.type.TypeInfoFactory;
import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.codec.digest.DigestUtils;

/** Functions of strings. Positions count characters, from 1. */
final class TextFunctions {
  private static final CharMatcher SPACE = CharMatcher.is(' ');
  private static final Pattern LIKE_PART = Pattern.compile("\\\\(.)|%+|.", Pattern.DOTALL);

  private static final Pattern JSON_STEP = Pattern.compile("\\.([^.\\[*]+)|\\[(\\d+)]");

  private TextFunctions() {}

  static void define(Builtins all) {
    all.fixed("length char_length", "string->bigint", a -> (long) length(text(a, 0)));
    all.generic(
        "lengthb",
        types ->
            Optional.of(
                Call.strict(
                    List.of(TypeInfoFactory.STRING),
                    TypeInfoFactory.BIGINT,
                    a -> (long) Values.bytes(a[0]).length)));
    all.generic(
        "concat",
        types ->
            Optional.of(
                Call.strict(
                    Collections.nCopies(types.size(), TypeInfoFactory.STRING),
                    TypeInfoFactory.STRING,
                    a -> Bytes.concat(Arrays.copyOf(a, a.length, byte[][].class)))));
    all.fixed(
        "concat_ws",
        "string,string*->string",
        a -> Joiner.on(text(a, 0)).join(Arrays.asList(a).subList(1, a.length)));
    all.fixed(
        "concat_ws",
        "string,array<string>->string",
        a -> Joiner.on(text(a, 0)).skipNulls().join((List<?>) a[1]));
    all.fixed("lower tolower", "string->string", a -> text(a, 0).toLowerCase(Locale.ROOT));
    all.fixed("upper toupper", "string->string", a -> text(a, 0).toUpperCase(Locale.ROOT));
    all.fixed("trim", "string->string", a -> SPACE.trimFrom(text(a, 0)));
    all.fixed("ltrim", "string->string", a -> SPACE.trimLeadingFrom(text(a, 0)));
    all.fixed("rtrim", "string->string", a -> SPACE.trimTrailingFrom(text(a, 0)));
    all.fixed(
        "substr substring",
        "string,bigint->string",
        a -> substring(text(a, 0), (Long) a[1], Long.MAX_VALUE));
    all.fixed(
        "substr substring",
        "string,bigint,bigint->string",
        a -> substring(text(a, 0), (Long) a[1], (Long) a[2]));
    all.fixed("instr", "string,string->bigint", a -> position(text(a, 0), text(a, 1)));
    all.fixed(
        "replace",
        "string,string,string->string",
        a -> text(a, 1).isEmpty() ? a[0] : text(a, 0).replace(text(a, 1), text(a, 2)));
    all.fixed("reverse", "string->string", a -> new StringBuilder(text(a, 0)).reverse().toString());
    all.fixed("repeat", "string,bigint->string", a -> repeat(text(a, 0), (Long) a[1]));
    all.fixed(
        "lpad",
        "string,bigint,string->string",
        a -> padding(a) + substring(text(a, 0), 1, (Long) a[1]));
    all.fixed(
        "rpad",
        "string,bigint,string->string",
        a -> substring(text(a, 0), 1, (Long) a[1]) + padding(a));
    all.fixed(
        "split_part",
        "string,string,bigint->string",
        a ->
            Iterables.get(
                Splitter.on(text(a, 1)).split(text(a, 0)), Math.toIntExact((Long) a[2] - 1), ""));
    all.fixed("md5", "string->string", a -> DigestUtils.md5Hex(text(a, 0)));
    all.fixed(
        "unhex",
        "string->binary",
        a -> new Binary(BaseEncoding.base16().decode(text(a, 0).toUpperCase(Locale.ROOT))));
    all.fixed("get_json_object", "string,string->string", a -> jsonValue(text(a, 0), text(a, 1)));
    definePatterns(all);
  }

  private static void definePatterns(Builtins all) {
    Function<String, Pattern> regex = remembering(Pattern::compile);
    Function<String, Pattern> like = remembering(TextFunctions::like);
    all.fixed(
        "like",
        "string,string->boolean",
        a -> like.apply(text(a, 1)).matcher(text(a, 0)).matches());
    all.fixed(
        "rlike", "string,string->boolean", a -> regex.apply(text(a, 1)).matcher(text(a, 0)).find());
    all.fixed(
        "split",
        "string,string->array<string>",
        a -> List.of(regex.apply(text(a, 1)).split(text(a, 0), -1)));
    all.fixed(
        "regexp_replace",
        "string,string,string->string",
        a ->
            regex
                .apply(text(a, 1))
                .matcher(text(a, 0))
                .replaceAll(text(a, 2).replace("$", "\\$").replaceAll("\\\\(\\d)", "\\$$1")));
    Call.Body extract =
        a -> {
          Matcher matcher = regex.apply(text(a, 1)).matcher(text(a, 0));
          return matcher.find()
              ? Objects.toString(matcher.group(a.length > 2 ? Math.toIntExact((Long) a[2]) : 1), "")
              : "";
        };
    all.fixed("regexp_extract", "string,string->string", extract);
    all.fixed("regexp_extract", "string,string,bigint->string", extract);
  }

  private static Function<String, Pattern> remembering(Function<String, Pattern> compiler) {
    Map<String, Pattern> compiled = new HashMap<>();
    return pattern ->
        compiled.size() < 1_000
            ? compiled.computeIfAbsent(pattern, compiler)
            : compiler.apply(pattern);
  }

  private static Pattern like(String pattern) {
    return Pattern.compile(
        LIKE_PART
            .matcher(pattern)
            .results()
            .map(
                part ->
                    part.group(1) != null
                        ? Pattern.quote(part.group(1))
                        : part.group().startsWith("%")
                            ? ".*"
                            : part.group().equals("_") ? "." : Pattern.quote(part.group()))
            .collect(joining()),
        Pattern.DOTALL);
  }

  @Nullable
  private static String jsonValue(String json, String path) {
    if (!path.startsWith("$") || !JSON_STEP.matcher(path).replaceAll("").equals("$")) {
      throw Refusal.unmodelled("the JSON path " + path);
    }
    JsonElement value;
    try {
      value = JsonParser.parseString(json);
    } catch (JsonParseException malformed) {
      return null;
    }
    for (Matcher step = JSON_STEP.matcher(path); value != null && step.find(); ) {
      value =
          step.group(1) != null
              ? value.isJsonObject() ? value.getAsJsonObject().get(step.group(1)) : null
              : value.isJsonArray()
                  ? Iterables.get(value.getAsJsonArray(), Integer.parseInt(step.group(2)), null)
                  : null;
    }
    return value == null || value.isJsonNull()
        ? null
        : value.isJsonPrimitive() ? value.getAsString() : value.toString();
  }

  private static String text(Object[] arguments, int index) {
    return (String) arguments[index];
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static long position(String text, String part) {
    int at = text.indexOf(part);
    return at < 0 ? 0 : text.codePointCount(0, at) + 1;
  }

  private static String substring(String text, long start, long count) {
    int length = length(text);
    long first = start > 0 ? start - 1 : start < 0 ? length + start : 0;
    if (first < 0 || first >= length || count <= 0) {
      return "";
    }
    int from = text.offsetByCodePoints(0, (int) first);
    return text.substring(
        from, text.offsetByCodePoints(from, (int) Math.min(count, length - first)));
  }

  private static String padding(Object[] a) {
    long missing = Math.max(0, (Long) a[1] - length(text(a, 0)));
    return substring(repeat(text(a, 2), missing), 1, missing);
  }

  private static String repeat(String text, long times) {
    if (Math.multiplyExact(times, text.length()) > Values.MAX_FIELD_BYTES) {
      throw Refusal.atRunTime("A string would be longer than 8 MB.");
    }
    return text.repeat(Math.toIntExact(times));
  }
}
