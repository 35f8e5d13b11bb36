package io.mcx.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.mcx.client.schema.DataState;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableDescription;
import io.mcx.client.schema.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.w3c.dom.Element;

/**
 * Describes tables and partitions. The SDK's own model is not used: it changes the case of struct
 * fields, and cannot read type names in a Turkish locale.
 */
public final class Catalog {
  private final Endpoint rest;

  Catalog(Endpoint rest) {
    this.rest = rest;
  }

  public Optional<TableDescription> find(TableName table) {
    return getIfExists(table, Map.of())
        .map(
            reply -> {
              Element xml = reply.xml();
              return new TableDescription(table, Reply.text(xml, "TableId"), schema(xml));
            });
  }

  public TableDescription describe(TableName table) {
    return find(table)
        .orElseThrow(
            () ->
                McxException.refused(
                    "The table "
                        + table
                        + " does not exist. `mcx sql \"show tables\"` lists the tables."));
  }

  public boolean isClustered(TableName table) {
    JsonElement reserved =
        schema(rest.get(table.resource(), Map.of("extended", "")).xml()).get("Reserved");
    if (reserved == null || reserved.getAsString().isEmpty()) {
      return false;
    }
    JsonElement type =
        JsonParser.parseString(reserved.getAsString()).getAsJsonObject().get("ClusterType");
    return type != null && !type.getAsString().isEmpty();
  }

  /** In the service's order. */
  public List<Partition> partitions(TableName table) {
    List<Partition> partitions = new ArrayList<>();
    Map<String, String> parameters =
        new HashMap<>(Map.of("partitions", "", "expectmarker", "true"));
    do {
      Element page = rest.get(table.resource(), parameters).xml();
      for (Element entry : Reply.children(page, "Partition")) {
        Partition partition = Partition.NONE;
        for (Element key : Reply.children(entry, "Column")) {
          partition = partition.with(key.getAttribute("Name"), key.getAttribute("Value"));
        }
        partitions.add(partition);
      }
      parameters.put("marker", Reply.text(page, "Marker"));
    } while (!"".equals(parameters.get("marker")));
    return partitions;
  }

  /** The state of a partition, or of an unpartitioned table; empty if it does not exist. */
  public Optional<DataState> state(TableName table, Partition partition) {
    return getIfExists(
            table, partition.isNone() ? Map.of() : Map.of("partition", partition.quoted()))
        .map(reply -> new DataState(schema(reply.xml()), reply.epochSecond()));
  }

  private Optional<Reply> getIfExists(TableName table, Map<String, String> parameters) {
    try {
      return Optional.of(rest.get(table.resource(), parameters));
    } catch (ServiceException e) {
      if (e.isNotFound()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static JsonObject schema(Element xml) {
    return new Reply(Reply.text(xml, "Schema").getBytes(UTF_8), null).json();
  }
}
