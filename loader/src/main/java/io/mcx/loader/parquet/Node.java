package io.mcx.loader.parquet;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A column of a file or a part of one, with the levels that say where it is NULL or repeats. */
public final class Node {
  /** The shapes that remain once the legacy forms are resolved. */
  public enum Shape {
    SCALAR,
    LIST,
    MAP,
    STRUCT
  }

  private final String name;
  private final Shape shape;
  private final int definition;
  private final int repetition;
  private final List<Node> children;
  private final List<Leaf> leaves;

  Node(
      String name,
      Shape shape,
      int definition,
      int repetition,
      List<Node> children,
      List<Leaf> leaves) {
    this.name = name;
    this.shape = shape;
    this.definition = definition;
    this.repetition = repetition;
    this.children = List.copyOf(children);
    this.leaves = List.copyOf(leaves);
  }

  public String name() {
    return name;
  }

  public Shape shape() {
    return shape;
  }

  /** The level from which it is not NULL. A list or map has items from the next level on. */
  public int definition() {
    return definition;
  }

  /** For a list or map, the level that marks its next item. */
  public int repetition() {
    return repetition;
  }

  /** A list's element; a map's key and value; a struct's fields. */
  public List<Node> children() {
    return children;
  }

  public List<Leaf> leaves() {
    return leaves;
  }

  /** Its Parquet type. */
  @Override
  public String toString() {
    if (shape == Shape.SCALAR) {
      return leaves.get(0).toString();
    }
    StringJoiner text = new StringJoiner(",", shape.name().toLowerCase(Locale.ROOT) + "<", ">");
    for (Node child : children) {
      text.add((shape == Shape.STRUCT ? child.name + ":" : "") + child);
    }
    return text.toString();
  }
}
