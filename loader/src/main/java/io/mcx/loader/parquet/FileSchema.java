package io.mcx.loader.parquet;

import io.mcx.client.schema.DataType;
import io.mcx.loader.parquet.Node.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** A footer's flat list of elements as a tree, by parquet-format's rules for old lists and maps. */
public final class FileSchema {
  private final List<SchemaElement> elements;
  private final List<Leaf> leaves = new ArrayList<>();
  private final List<Node> columns;
  private final Deque<String> path = new ArrayDeque<>();
  private int next = 1;
  private int depth;

  FileSchema(List<SchemaElement> elements) {
    this.elements = elements;
    Unreadable.check(!elements.isEmpty(), "it has no schema");
    columns = fields(elements.get(0).getNum_children(), 0, 0);
    Unreadable.check(next == elements.size(), "its schema has parts that belong to no column");
  }

  public List<Node> columns() {
    return columns;
  }

  public List<Leaf> leaves() {
    return leaves;
  }

  private List<Node> fields(int count, int definition, int repetition) {
    List<Node> fields = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      fields.add(field(definition, repetition));
    }
    return fields;
  }

  private Node field(int definition, int repetition) {
    SchemaElement element = peek(0);
    next++;
    path.add(element.getName());
    Node field;
    if (isRepeated(element)) {
      field =
          nested(
              element,
              Shape.LIST,
              definition,
              repetition + 1,
              () -> List.of(value(element, definition + 1, repetition + 1)));
    } else {
      boolean optional = element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
      field = value(element, definition + (optional ? 1 : 0), repetition);
    }
    path.removeLast();
    return field;
  }

  /** The type of an element, apart from its repetition. Its children come next. */
  private Node value(SchemaElement element, int definition, int repetition) {
    int children = element.getNum_children();
    if (children <= 0) {
      if (!element.isSetType()) {
        throw new Unreadable(
            "column "
                + String.join(".", path)
                + " is a group without fields, which MaxCompute cannot hold.");
      }
      Leaf leaf = new Leaf(element, leaves.size(), String.join(".", path), definition, repetition);
      leaves.add(leaf);
      return new Node(
          element.getName(), Shape.SCALAR, definition, repetition, List.of(), List.of(leaf));
    }
    SchemaElement repeated = peek(0);
    int width = repeated.getNum_children();
    if (children == 1 && isRepeated(repeated) && isMap(element) && (width == 1 || width == 2)) {
      next++;
      return nested(
          element,
          width == 2 ? Shape.MAP : Shape.LIST,
          definition,
          repetition + 1,
          () -> fields(width, definition + 1, repetition + 1));
    } else if (children == 1 && isRepeated(repeated) && isList(element)) {
      boolean twoLevels =
          width != 1
              || isRepeated(peek(1))
              || repeated.getName().equals("array")
              || repeated.getName().equals(element.getName() + "_tuple");
      next++;
      return nested(
          element,
          Shape.LIST,
          definition,
          repetition + 1,
          () ->
              List.of(
                  twoLevels
                      ? value(repeated, definition + 1, repetition + 1)
                      : field(definition + 1, repetition + 1)));
    }
    return nested(
        element,
        Shape.STRUCT,
        definition,
        repetition,
        () -> fields(children, definition, repetition));
  }

  private Node nested(
      SchemaElement element,
      Shape shape,
      int definition,
      int repetition,
      Supplier<List<Node>> parts) {
    if (++depth > DataType.MAX_DEPTH) {
      throw new Unreadable(
          "column "
              + path.element()
              + " is nested deeper than MaxCompute's "
              + DataType.MAX_DEPTH
              + " levels. Flatten it.");
    }
    int firstLeaf = leaves.size();
    List<Node> children = parts.get();
    depth--;
    return new Node(
        element.getName(),
        shape,
        definition,
        repetition,
        children,
        leaves.subList(firstLeaf, leaves.size()));
  }

  private SchemaElement peek(int ahead) {
    Unreadable.check(next + ahead < elements.size(), "its schema ends early");
    return elements.get(next + ahead);
  }

  private static boolean isRepeated(SchemaElement element) {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  private static boolean isList(SchemaElement element) {
    return element.getConverted_type() == ConvertedType.LIST
        || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
  }

  private static boolean isMap(SchemaElement element) {
    return element.getConverted_type() == ConvertedType.MAP
        || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
        || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
  }
}
