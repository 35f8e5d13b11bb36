package io.mcx.loader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mcx.client.McxException;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.DataType.Kind;
import io.mcx.loader.convert.Fields;
import io.mcx.loader.convert.Names;
import io.mcx.loader.parquet.FileSchema;
import io.mcx.loader.parquet.Node;
import io.mcx.loader.parquet.ParquetFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.Nullable;

/** Matches the columns of all files with each other and with the table. */
final class ColumnPlanner {
  private static final int MAX_COLUMNS = 1200;

  final List<PlannedColumn> planned = new ArrayList<>();
  final List<Column> tableColumns;
  final List<String> notices = new ArrayList<>();
  final List<String> refusals = new ArrayList<>();

  /** For each schema, its columns by the name that they have in the table. */
  final Map<FileSchema, Map<String, Node>> layouts = new LinkedHashMap<>();

  private final UploadOptions options;
  private final List<Column> existing;
  private final Map<FileSchema, Path> examples = new HashMap<>();
  private final Set<String> unusedOptions = new TreeSet<>();

  /** {@code existing} is empty for a table that is yet to be made. */
  ColumnPlanner(
      UploadOptions options, List<InputFile> files, List<Column> existing, List<Column> keys) {
    this.options = options;
    this.existing = existing;
    this.tableColumns = new ArrayList<>(existing);
    unusedOptions.addAll(options.renames.keySet());
    unusedOptions.addAll(options.types.keySet());
    Set<String> names = new LinkedHashSet<>();
    for (InputFile file : files) {
      if (examples.putIfAbsent(file.parquet.schema(), file.parquet.path()) == null) {
        Map<String, Node> layout = layout(file.parquet);
        layouts.put(file.parquet.schema(), layout);
        names.addAll(layout.keySet());
      }
    }
    if (names.size() > MAX_COLUMNS + keys.size()) {
      throw tooManyColumns(names.size());
    }
    for (String name : names) {
      plan(name, Column.indexOf(keys, name) >= 0);
    }
    if (!unusedOptions.isEmpty()) {
      throw McxException.usage(
          "--rename or --type names "
              + unusedOptions
              + ", but the input's columns are "
              + names
              + ".");
    } else if (tableColumns.size() > MAX_COLUMNS) {
      throw tooManyColumns(tableColumns.size());
    } else if (planned.isEmpty()) {
      throw McxException.refused("The input has no column that is not a partition key.");
    }
    for (Column column : existing) {
      if (!names.contains(column.name().toLowerCase(Locale.ROOT))) {
        notices.add("The input has no column " + column.name() + ": it is NULL in the new rows.");
      }
    }
  }

  private static McxException tooManyColumns(int count) {
    return McxException.refused(
        "The table would have "
            + count
            + " columns, and MaxCompute allows "
            + MAX_COLUMNS
            + ". Split the input.");
  }

  private Map<String, Node> layout(ParquetFile file) {
    Map<String, Node> layout = new LinkedHashMap<>();
    for (Node node : file.schema().columns()) {
      // Where two columns differ only in case, an option names just one of them.
      boolean hasTwin =
          !options.renames.isEmpty()
              && file.schema().columns().stream()
                      .filter(other -> other.name().equalsIgnoreCase(node.name()))
                      .count()
                  > 1;
      String renamed = option(options.renames, node.name(), !hasTwin);
      String name = renamed == null ? Names.among(existing, node.name()) : renamed;
      Node other = layout.put(name, node);
      if (other != null) {
        throw McxException.refused(
            file.path()
                + ": the columns '"
                + other.name()
                + "' and '"
                + node.name()
                + "' would both be named "
                + name
                + ". Give one another name with --rename.");
      }
    }
    return layout;
  }

  @Nullable
  private <T> T option(Map<String, T> values, String name, boolean ignoreCase) {
    for (Map.Entry<String, T> entry : values.entrySet()) {
      if (ignoreCase ? entry.getKey().equalsIgnoreCase(name) : entry.getKey().equals(name)) {
        unusedOptions.remove(entry.getKey());
        return entry.getValue();
      }
    }
    return null;
  }

  private void plan(String name, boolean isKey) {
    Map<Path, Node> sources = new LinkedHashMap<>();
    layouts.forEach(
        (schema, layout) -> {
          Path example = requireNonNull(examples.get(schema));
          if (layout.containsKey(name)) {
            sources.put(example, layout.get(name));
          } else if (!isKey) {
            notices.add(
                "Files like "
                    + example
                    + " have no column "
                    + name
                    + ": it is NULL in their rows.");
          }
        });
    Node first = sources.values().iterator().next();
    noteRenames(first, name, "");
    int index = Column.indexOf(existing, name);
    int refusedBefore = refusals.size();
    DataType type =
        isKey
            ? DataType.STRING
            : index >= 0 ? existingType(existing.get(index), first) : newType(name, sources);
    if (isKey) {
      notices.add(
          "The column "
              + name
              + " repeats a partition key: it is stored once, if the values agree.");
    } else {
      String parquetTypes =
          sources.values().stream().map(Node::toString).distinct().collect(joining(" | "));
      if (parquetTypes.contains(" | ")) {
        notices.add("The files differ in the type of " + name + ": " + parquetTypes + ".");
      }
      planned.add(new PlannedColumn(name, first.name(), parquetTypes, type, index < 0));
    }
    if (refusals.size() == refusedBefore) {
      String target =
          index >= 0
              ? " in the table. Convert it, or load it under another name with --rename."
              : " in the new column. Choose another type with --type.";
      sources.forEach(
          (file, node) ->
              Fields.mismatch(node, type)
                  .ifPresent(
                      reason ->
                          refusals.add(
                              file
                                  + ", column "
                                  + node.name()
                                  + ": "
                                  + reason
                                  + ". The column is "
                                  + Fields.naturalType(node)
                                  + " here and "
                                  + type
                                  + target)));
    }
  }

  private void noteRenames(Node node, String name, String parent) {
    if (!name.equalsIgnoreCase(node.name())) {
      notices.add("The column '" + parent + node.name() + "' is named " + parent + name + ".");
    }
    for (Node child : node.children()) {
      boolean named = node.shape() == Node.Shape.STRUCT;
      noteRenames(child, named ? Names.mend(child.name()) : child.name(), parent + name + ".");
    }
  }

  @Nullable
  private DataType askedType(String name, Node node) {
    DataType asked = option(options.types, name, true);
    return asked == null ? option(options.types, node.name(), true) : asked;
  }

  private DataType existingType(Column column, Node node) {
    DataType asked = askedType(column.name(), node);
    if (asked != null && !asked.toString().equalsIgnoreCase(column.type().toString())) {
      refusals.add(
          "--type asks for "
              + asked
              + ", but the table's column "
              + column.name()
              + " is "
              + column.type()
              + ". mcx changes no column's type.");
    }
    return column.type();
  }

  private DataType newType(String name, Map<Path, Node> sources) {
    DataType asked = askedType(name, sources.values().iterator().next());
    DataType type = asked == null ? commonType(name, sources) : asked;
    if (type.contains(part -> !isStorable(part) && (asked == null || !part.isLegacyDecimal()))) {
      refusals.add(
          sources.keySet().iterator().next()
              + ": the column "
              + name
              + " is "
              + type
              + ", which MaxCompute cannot hold: a DECIMAL goes up to (38,18)."
              + " Load it as text with --type "
              + name
              + "="
              + type.mapScalars(part -> isStorable(part) ? part : DataType.STRING)
              + ".");
    }
    if (!existing.isEmpty() && !options.addColumns) {
      refusals.add(
          "The table has no column "
              + name
              + ". Add it with --add-columns, or match it to one with --rename.");
    }
    // Old and new decimals cannot share a table.
    DataType stored =
        asked == null && DataType.struct(existing).contains(DataType::isLegacyDecimal)
            ? type.mapScalars(
                part -> part.kind() == Kind.DECIMAL ? DataType.of(Kind.DECIMAL) : part)
            : type;
    tableColumns.add(new Column(name, stored));
    return stored;
  }

  private DataType commonType(String name, Map<Path, Node> sources) {
    DataType common = DataType.of(Kind.VOID);
    for (Map.Entry<Path, Node> source : sources.entrySet()) {
      DataType type = Fields.naturalType(source.getValue());
      Optional<DataType> union = TypeUnion.of(common, type);
      if (union.isEmpty()) {
        refusals.add(
            "The column "
                + name
                + " is "
                + type
                + " in "
                + source.getKey()
                + ", but "
                + common
                + " in the files before it, such as "
                + sources.keySet().iterator().next()
                + ". Choose one type with --type, or load them apart.");
      }
      common = union.orElse(common);
    }
    return common.mapScalars(part -> part.kind() == Kind.VOID ? DataType.STRING : part);
  }

  private static boolean isStorable(DataType type) {
    switch (type.kind()) {
      case DECIMAL:
        return type.size() >= 1
            && type.size() <= DataType.MAX_PRECISION
            && type.scale() >= 0
            && type.scale() <= Math.min(type.size(), DataType.MAX_SCALE);
      case VARCHAR:
        return type.size() >= 1 && type.size() <= 65_535;
      case CHAR:
        return type.size() >= 1 && type.size() <= 255;
      default:
        return type.kind() != Kind.VOID;
    }
  }
}
