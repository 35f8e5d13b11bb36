package io.mcx.loader.convert;

import io.mcx.client.UnfitValue;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.DataType.Kind;
import io.mcx.loader.parquet.ColumnCursor;
import io.mcx.loader.parquet.FileWindow;
import io.mcx.loader.parquet.Leaf;
import io.mcx.loader.parquet.Node;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The walks over a Parquet column: one yields its MaxCompute type, the other its writer. */
public final class Fields {
  private final Function<Leaf, ColumnCursor> cursors;
  private final ValueRules rules;

  Fields(Function<Leaf, ColumnCursor> cursors, ValueRules rules) {
    this.cursors = cursors;
    this.rules = rules;
  }

  /** The type that holds it without loss; VOID where a file has only NULLs and no type. */
  public static DataType naturalType(Node node) {
    List<Node> children = node.children();
    switch (node.shape()) {
      case LIST:
        return DataType.array(naturalType(children.get(0)));
      case MAP:
        return DataType.map(naturalType(children.get(0)), naturalType(children.get(1)));
      case STRUCT:
        List<Column> fields = new ArrayList<>();
        for (Node child : children) {
          fields.add(new Column(Names.mend(child.name()), naturalType(child)));
        }
        return DataType.struct(fields);
      default:
        return Conversions.naturalType(node.leaves().get(0));
    }
  }

  /** Why a column of this type cannot take the node, found by building the writer that would. */
  public static Optional<String> mismatch(Node node, DataType target) {
    FileWindow unopened = new FileWindow();
    try {
      new Fields(leaf -> new ColumnCursor(leaf, unopened, 0), new ValueRules(ZoneOffset.UTC, 0))
          .bind(node, target, Place.ofColumn(node.name(), (place, reason) -> {}));
      return Optional.empty();
    } catch (UnfitValue e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  Field bind(Node node, DataType target, Place place) {
    ColumnCursor[] own = new ColumnCursor[node.leaves().size()];
    for (int i = 0; i < own.length; i++) {
      own[i] = cursors.apply(node.leaves().get(i));
    }
    List<Node> children = node.children();
    if (node.shape() == Node.Shape.SCALAR) {
      Conversion conversion = Conversions.between(node.leaves().get(0), target, rules);
      if (conversion != null) {
        return new ScalarField(own, node.definition(), conversion, place);
      }
    } else if (node.shape() == Node.Shape.LIST && target.kind() == Kind.ARRAY) {
      Place item = place.item();
      return new ListField(own, node, bind(children.get(0), target.child(0), item), item);
    } else if (node.shape() == Node.Shape.MAP && target.kind() == Kind.MAP) {
      if (target.child(0).isNested()) {
        throw new UnfitValue("MaxCompute allows no nested value as a map's key");
      }
      Place entry = place.item();
      return new MapField(
          own,
          node,
          bind(children.get(0), target.child(0), entry),
          bind(children.get(1), target.child(1), entry),
          entry);
    } else if (node.shape() == Node.Shape.STRUCT && target.kind() == Kind.STRUCT) {
      return new StructField(
          own, node.definition(), bindFields(children, target.children(), place));
    }
    throw new UnfitValue(node + " cannot be stored exactly as " + target);
  }

  private Field[] bindFields(List<Node> nodes, List<Column> targets, Place place) {
    Field[] fields = new Field[targets.size()];
    for (Node node : nodes) {
      int index = Column.indexOf(targets, Names.among(targets, node.name()));
      if (index < 0) {
        throw new UnfitValue("the struct has no field for " + node.name());
      } else if (fields[index] != null) {
        throw new UnfitValue(
            "two fields of a struct would both be named " + targets.get(index).name());
      }
      fields[index] = bind(node, targets.get(index).type(), place.field(node.name()));
    }
    return fields;
  }
}
