package io.mcx.wordcount;

import static java.util.stream.Collectors.toList;

import com.aliyun.odps.Column;
import com.aliyun.odps.NoSuchObjectException;
import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.Table;
import com.aliyun.odps.data.TableInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The job's input and output, checked against the project before anything is submitted. */
final class JobTables {
  private static final Pattern TABLE = Pattern.compile("(?:(\\w+)\\.)?(\\w+)((?:/\\w+=[^/=]+)*)/?");
  private static final Set<OdpsType> READABLE =
      EnumSet.of(
          OdpsType.BIGINT, OdpsType.DOUBLE, OdpsType.STRING, OdpsType.DATETIME, OdpsType.BOOLEAN);

  private final TableInfo input;
  private final TableInfo output;

  private JobTables(TableInfo input, TableInfo output) {
    this.input = input;
    this.output = output;
  }

  TableInfo input() {
    return input;
  }

  TableInfo output() {
    return output;
  }

  static JobTables check(Odps odps, String in, String out, List<String> columns)
      throws Refused, OdpsException {
    TableInfo input = parse(in, odps.getDefaultProject());
    TableInfo output = parse(out, odps.getDefaultProject());
    if (input.getProjectName().equalsIgnoreCase(output.getProjectName())
        && input.getTableName().equals(output.getTableName())
        && output.getPartSpec().entrySet().containsAll(input.getPartSpec().entrySet())) {
      throw new Refused(
          "The output "
              + out
              + " is the input, whose rows the job would replace. Name another table.");
    }
    Table source = load(odps, input);
    if (!input.getPartSpec().isEmpty()
        && !source.getPartitionIterator(input.getPartitionSpec()).hasNext()) {
      throw new Refused("The partition " + in + " does not exist. Check `show partitions`.");
    }
    input.setCols(readable(source, columns));
    checkOutput(load(odps, output), output);
    return new JobTables(input, output);
  }

  private static TableInfo parse(String text, String defaultProject) throws Refused {
    Matcher table = TABLE.matcher(text);
    if (!table.matches()) {
      throw new Refused("'" + text + "' is not a table. Write [project.]table[/key=value...].");
    }
    LinkedHashMap<String, String> partition = new LinkedHashMap<>();
    Matcher pair = Pattern.compile("/(\\w+)=['\"]?([^/'\"]+)").matcher(table.group(3));
    while (pair.find()) {
      partition.put(lower(pair.group(1)), pair.group(2));
    }
    return TableInfo.builder()
        .projectName(table.group(1) == null ? defaultProject : table.group(1))
        .tableName(lower(table.group(2)))
        .partSpec(partition)
        .build();
  }

  private static Table load(Odps odps, TableInfo info) throws Refused, OdpsException {
    Table table = odps.tables().get(info.getProjectName(), info.getTableName());
    try {
      table.reload();
    } catch (NoSuchObjectException e) {
      throw new Refused(
          "The table "
              + info.getProjectName()
              + "."
              + info.getTableName()
              + " does not exist. Check its name, or create it.");
    }
    if (table.isVirtualView()) {
      throw new Refused(table.getName() + " is a view. MapReduce needs a table.");
    }
    List<String> keys = names(table.getSchema().getPartitionColumns());
    List<String> given = new ArrayList<>(info.getPartSpec().keySet());
    if (given.size() > keys.size() || !keys.subList(0, given.size()).equals(given)) {
      throw new Refused(
          "The partition keys of " + table.getName() + " are " + keys + ", not " + given + ".");
    }
    return table;
  }

  private static String[] readable(Table table, List<String> wanted) throws Refused {
    List<Column> columns = table.getSchema().getColumns();
    List<String> names = names(columns);
    Set<String> chosen = new LinkedHashSet<>();
    for (String name : wanted.isEmpty() ? names : wanted) {
      int index = names.indexOf(lower(name.trim()));
      if (index < 0) {
        throw new Refused(table.getName() + " has no column '" + name + "'. It has " + names + ".");
      }
      Column column = columns.get(index);
      if (!READABLE.contains(column.getTypeInfo().getOdpsType())) {
        throw new Refused(
            "The column "
                + name
                + " of "
                + table.getName()
                + " is "
                + column.getTypeInfo().getTypeName()
                + ", which MapReduce cannot read. Choose columns of "
                + READABLE
                + " with --columns.");
      }
      chosen.add(column.getName());
    }
    return chosen.toArray(new String[0]);
  }

  private static void checkOutput(Table table, TableInfo info) throws Refused {
    List<OdpsType> types = new ArrayList<>();
    table.getSchema().getColumns().forEach(column -> types.add(column.getTypeInfo().getOdpsType()));
    if (!types.equals(Arrays.asList(OdpsType.STRING, OdpsType.BIGINT))) {
      throw new Refused(
          "The output "
              + table.getName()
              + " has columns of "
              + types
              + ". It needs (word STRING, cnt BIGINT).");
    }
    List<String> keys = names(table.getSchema().getPartitionColumns());
    if (info.getPartSpec().size() < keys.size()) {
      throw new Refused(
          "The output is partitioned by "
              + keys
              + ". Name one partition: "
              + table.getName()
              + "/key=value.");
    }
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(column -> lower(column.getName())).collect(toList());
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The tables do not suit the job. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String message) {
      super(message);
    }
  }
}
