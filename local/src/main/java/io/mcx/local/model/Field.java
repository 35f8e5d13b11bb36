package io.mcx.local.model;

import static java.util.stream.Collectors.toList;

import com.aliyun.odps.type.TypeInfo;
import com.google.gson.JsonObject;
import java.util.List;

/** A column or a partition key. */
public final class Field {
  public final String name;
  public final TypeInfo type;
  public final String comment;

  public Field(String name, TypeInfo type) {
    this(name, type, "");
  }

  public Field(String name, TypeInfo type, String comment) {
    this.name = name;
    this.type = type;
    this.comment = comment;
  }

  public static int indexOf(List<Field> fields, String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name.equalsIgnoreCase(name)) {
        return i;
      }
    }
    throw Refusal.invalid("The column " + name + " cannot be resolved.");
  }

  public static List<TypeInfo> types(List<Field> fields) {
    return fields.stream().map(field -> field.type).collect(toList());
  }

  /** The form of both the manifest and the service's replies. */
  public JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("name", name);
    json.addProperty("type", Types.name(type));
    json.addProperty("comment", comment);
    return json;
  }

  public static Field fromJson(JsonObject json) {
    return new Field(
        json.get("name").getAsString(),
        Types.parse(json.get("type").getAsString()),
        json.get("comment").getAsString());
  }
}
