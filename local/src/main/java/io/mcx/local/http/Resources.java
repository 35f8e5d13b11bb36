package io.mcx.local.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.JsonFiles;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Resource;
import io.mcx.local.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** Creates, reads and drops resources. A name is only ever a key, never a path. */
final class Resources {
  private static final long MAX_BYTES = 500 << 20;
  private static final Set<String> TYPES = Set.of("JAR", "FILE", "ARCHIVE", "PY", "TABLE");

  private final Store store;
  private final Request request;
  private final String name;

  Resources(Store store, Request request) {
    this.store = store;
    this.request = request;
    name = String.join("/", request.segments.subList(3, request.segments.size()));
  }

  void handle() throws IOException {
    try (Lease lease = store.lease()) {
      if (request.is(name.isEmpty() ? "POST" : "PUT")) {
        save(lease);
      } else if (request.is("DELETE")) {
        store.resources.remove(name);
        request.replyEmpty(200);
      } else if (!request.is("GET")) {
        throw request.unmodelled();
      } else if (name.isEmpty()) {
        NavigableMap<String, Resource> listed =
            Maps.filterValues(store.resources.all(), resource -> !resource.temporary);
        request.replyPage(
            "Resources", listed, Resource.key(request.parameter("name")), Resources::xml);
      } else {
        read(store.resources.get(name), lease);
      }
    }
  }

  private static String xml(Resource resource) {
    return Xml.element(
        "Resource",
        Xml.text("Name", resource.name),
        Xml.text("Owner", Request.OWNER),
        Xml.text("ResourceType", resource.type),
        Xml.text("Comment", resource.comment),
        Xml.text("CreationTime", Xml.date(resource.modified)),
        Xml.text("LastModifiedTime", Xml.date(resource.modified)));
  }

  private void save(Lease lease) throws IOException {
    String type = request.header("x-odps-resource-type").toUpperCase(Locale.ROOT);
    String given = name.isEmpty() ? request.header("x-odps-resource-name") : name;
    boolean isPart = request.has("rIsPart");
    if (!TYPES.contains(type)) {
      throw Refusal.unmodelled("resources of type '" + type + "'");
    }
    String source =
        type.equals("TABLE") ? request.header("x-odps-copy-table-source") : receive(lease);
    Resource resource =
        new Resource(
            given,
            type,
            source,
            request.header("x-odps-comment"),
            isPart || Boolean.parseBoolean(request.header("x-odps-resource-istemp")));
    if (resource.isTable()) {
      lease.rows(resource);
    }
    // A part is sent again when its merge fails.
    store.resources.put(
        given,
        resource,
        !name.isEmpty() || (isPart && store.resources.all().containsKey(Resource.key(given))));
    request.replyEmpty(name.isEmpty() ? 201 : 200);
  }

  private String receive(Lease lease) throws IOException {
    Path file = lease.newFile();
    String md5 = request.header("Content-MD5");
    if (request.has("rOpMerge")) {
      String[] body = new String(request.smallBody(), UTF_8).split("\\|", 2);
      md5 = body[0];
      try (OutputStream out = Files.newOutputStream(file)) {
        for (String part : Splitter.on(',').omitEmptyStrings().split(body[1])) {
          Files.copy(lease.file(part), out);
          store.resources.remove(part);
        }
      }
    } else {
      Files.copy(request.body(MAX_BYTES), file);
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (!md5.isEmpty() && !md5.equalsIgnoreCase(DigestUtils.md5Hex(in))) {
        throw new Refusal(400, "InvalidDigest", "The resource's MD5 does not match.");
      }
    }
    JsonFiles.force(file);
    return file.getFileName().toString();
  }

  private void read(Resource resource, Lease lease) throws IOException {
    long size = resource.isTable() ? 0 : Files.size(lease.file(name));
    request.setHeader("x-odps-resource-name", resource.name);
    request.setHeader("x-odps-resource-type", resource.type);
    request.setHeader("x-odps-resource-size", size);
    request.setHeader("x-odps-owner", Request.OWNER);
    request.setHeader("x-odps-comment", resource.comment);
    request.setHeader("x-odps-creation-time", Xml.date(resource.modified));
    request.setHeader("Last-Modified", Xml.date(resource.modified));
    if (resource.isTable()) {
      request.setHeader("x-odps-copy-table-source", resource.source);
    }
    long from =
        request.has("rOffset") ? Math.min(size, Long.parseLong(request.parameter("rOffset"))) : 0;
    long count =
        request.has("rSize")
            ? Math.min(size - from, Long.parseLong(request.parameter("rSize")))
            : size - from;
    if (request.has("meta") || count == 0) {
      request.replyEmpty(200);
      return;
    }
    request.setHeader("x-odps-resource-has-remaining", from + count < size);
    request.exchange.sendResponseHeaders(200, count);
    MoreFiles.asByteSource(lease.file(name))
        .slice(from, count)
        .copyTo(request.exchange.getResponseBody());
  }
}
