package io.mcx.local.function;

import static java.util.Objects.requireNonNull;

import com.aliyun.odps.type.TypeInfoFactory;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Values;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Functions of dates and times, in the statement's zone. */
final class TimeFunctions {
  private static final Pattern FORMAT_PART = Pattern.compile("(?i)yyyy|mm|dd|hh|mi|ss|ff3|.");
  private static final Map<String, String> FORMATS =
      Map.of(
          "yyyy", "uuuu", "mm", "MM", "dd", "dd", "hh", "HH", "mi", "mm", "ss", "ss", "ff3", "SSS");
  private static final Map<String, ChronoField> FIELDS =
      Map.of(
          "year",
          ChronoField.YEAR,
          "month",
          ChronoField.MONTH_OF_YEAR,
          "day",
          ChronoField.DAY_OF_MONTH,
          "hour",
          ChronoField.HOUR_OF_DAY,
          "minute",
          ChronoField.MINUTE_OF_HOUR,
          "second",
          ChronoField.SECOND_OF_MINUTE);

  private TimeFunctions() {}

  static void define(Builtins all, Casts casts) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    all.fixed("current_timestamp", "->timestamp", a -> Timestamp.from(now));
    all.fixed("unix_timestamp", "->bigint", a -> now.getEpochSecond());
    all.fixed("to_date", "date->date", a -> a[0]);
    all.fixed(
        "date_add",
        "date,bigint->date",
        a ->
            ((LocalDate) requireNonNull(Values.fromJava(a[0], TypeInfoFactory.DATE)))
                .plusDays((Long) a[1]));
    all.fixed("getdate", "->datetime", a -> Date.from(now));
    all.fixed(
        "to_char",
        "datetime,string->string",
        a -> format((String) a[1]).toFormatter(Locale.ROOT).format(casts.zoned(a[0])));
    all.fixed(
        "to_date",
        "string,string->datetime",
        a -> Date.from(parse((String) a[0], (String) a[1]).atZone(casts.zone()).toInstant()));
    all.fixed(
        "dateadd",
        "datetime,bigint,string->datetime",
        a -> Date.from(casts.zoned(a[0]).plus((Long) a[1], unit((String) a[2])).toInstant()));
    Call.Body difference =
        a -> {
          ChronoUnit unit = a.length > 2 ? unit((String) a[2]) : ChronoUnit.DAYS;
          return unit.between(truncate(casts.zoned(a[1]), unit), truncate(casts.zoned(a[0]), unit));
        };
    all.fixed("datediff", "datetime,datetime->bigint", difference);
    all.fixed("datediff", "datetime,datetime,string->bigint", difference);
    all.fixed(
        "datetrunc",
        "datetime,string->datetime",
        a ->
            Date.from(
                truncate(casts.zoned(a[0]), unit((String) a[1])).atZone(casts.zone()).toInstant()));
    all.fixed("unix_timestamp", "datetime->bigint", a -> casts.zoned(a[0]).toEpochSecond());
    all.fixed(
        "from_unixtime", "bigint->datetime", a -> Date.from(Instant.ofEpochSecond((Long) a[0])));
    FIELDS.forEach(
        (name, field) -> all.fixed(name, "datetime->int", a -> casts.zoned(a[0]).get(field)));
  }

  /** MaxCompute's own letters: {@code mm} is the month, and {@code mi} the minute. */
  private static DateTimeFormatterBuilder format(String format) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
    FORMAT_PART
        .matcher(format)
        .results()
        .map(MatchResult::group)
        .forEach(
            part -> {
              String pattern = FORMATS.get(part.toLowerCase(Locale.ROOT));
              if (pattern == null) {
                builder.appendLiteral(part);
              } else {
                builder.appendPattern(pattern);
              }
            });
    return builder;
  }

  private static LocalDateTime parse(String text, String format) {
    return LocalDateTime.parse(
        text,
        format(format)
            .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
            .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT));
  }

  private static ChronoUnit unit(String name) {
    switch (name.toLowerCase(Locale.ROOT)) {
      case "yyyy":
      case "year":
        return ChronoUnit.YEARS;
      case "mm":
      case "mon":
      case "month":
        return ChronoUnit.MONTHS;
      case "dd":
      case "day":
        return ChronoUnit.DAYS;
      case "hh":
      case "hour":
        return ChronoUnit.HOURS;
      case "mi":
        return ChronoUnit.MINUTES;
      case "ss":
        return ChronoUnit.SECONDS;
      default:
        throw Refusal.unmodelled("the date part '" + name + "'");
    }
  }

  private static LocalDateTime truncate(ZonedDateTime time, ChronoUnit unit) {
    LocalDateTime local = time.toLocalDateTime();
    return unit == ChronoUnit.YEARS
        ? local.withDayOfYear(1).truncatedTo(ChronoUnit.DAYS)
        : unit == ChronoUnit.MONTHS
            ? local.withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS)
            : local.truncatedTo(unit);
  }
}
