package io.mcx.loader.convert;

import java.util.function.BiConsumer;
import javax.annotation.Nullable;

/**
 * Where a value is inside its row, such as {@code orders[3].price}. Read only when it is refused.
 */
final class Place {
  private final BiConsumer<String, String> refusals;
  @Nullable private final Place parent;
  @Nullable private final String name;
  private int index;

  private Place(
      BiConsumer<String, String> refusals, @Nullable Place parent, @Nullable String name) {
    this.refusals = refusals;
    this.parent = parent;
    this.name = name;
  }

  /** Refusals arrive as a place and a reason. */
  static Place ofColumn(String name, BiConsumer<String, String> refusals) {
    return new Place(refusals, null, name);
  }

  Place field(String fieldName) {
    return new Place(refusals, this, "." + fieldName);
  }

  Place item() {
    return new Place(refusals, this, null);
  }

  void setIndex(int index) {
    this.index = index;
  }

  void refuse(String reason) {
    refusals.accept(toString(), reason);
  }

  @Override
  public String toString() {
    return (parent == null ? "" : parent.toString()) + (name == null ? "[" + index + "]" : name);
  }
}
