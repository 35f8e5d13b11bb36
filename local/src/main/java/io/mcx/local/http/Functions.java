package io.mcx.local.http;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.mcx.local.model.Refusal;
import io.mcx.local.store.Resource;
import io.mcx.local.store.Store;
import io.mcx.local.store.UserFunction;
import java.io.IOException;
import org.w3c.dom.Element;

/** Registers, lists and drops functions. */
final class Functions {
  private final Store store;
  private final Request request;

  Functions(Store store, Request request) {
    this.store = store;
    this.request = request;
  }

  void handle() throws IOException {
    String name = request.segment(4);
    if (!request.segment(3).equals("functions")) {
      throw request.unmodelled();
    } else if (request.is(name.isEmpty() ? "POST" : "PUT")) {
      Element xml = Xml.parse(request.smallBody());
      UserFunction function =
          new UserFunction(
              name.isEmpty() ? Xml.first(xml, "Alias") : name,
              Xml.first(xml, "ClassType"),
              Lists.transform(Xml.all(xml, "ResourceName"), used -> used.getTextContent().strip()));
      function.resources.forEach(this::checkResource);
      store.functions.put(function.name, function, !name.isEmpty());
      request.replyEmpty(name.isEmpty() ? 201 : 200);
    } else if (request.is("DELETE")) {
      store.functions.remove(name);
      request.replyEmpty(200);
    } else if (!request.is("GET")) {
      throw request.unmodelled();
    } else if (name.isEmpty()) {
      request.replyPage(
          "Functions",
          store.functions.all(),
          Resource.key(request.parameter("name")),
          Functions::xml);
    } else {
      request.replyXml(200, xml(store.functions.get(name)));
    }
  }

  /** Not a 404, which clients take to mean that the function is missing. */
  private void checkResource(String name) {
    if (!store.resources.all().containsKey(Resource.key(name))) {
      throw Refusal.invalid("The resource " + name + " does not exist. Add it first.");
    }
  }

  private static String xml(UserFunction function) {
    return Xml.element(
        "Function",
        Xml.text("Alias", function.name),
        Xml.text("Owner", Request.OWNER),
        Xml.text("CreationTime", Xml.date(function.created)),
        Xml.text("ClassType", function.className),
        Xml.element(
            "Resources",
            function.resources.stream()
                .map(name -> Xml.text("ResourceName", name))
                .collect(joining())));
  }
}
