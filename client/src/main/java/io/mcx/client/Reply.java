package io.mcx.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The body of a reply, and the service's clock. */
public final class Reply {
  private final byte[] body;
  @Nullable private final String date;

  Reply(byte[] body, @Nullable String date) {
    this.body = body;
    this.date = date;
  }

  String text() {
    return new String(body, UTF_8);
  }

  /** When the service answered, in seconds; this machine's time if it did not say. */
  long epochSecond() {
    return date == null
        ? Instant.now().getEpochSecond()
        : ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME).toEpochSecond();
  }

  public JsonObject json() {
    try {
      return JsonParser.parseString(text()).getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      throw notMaxCompute(e);
    }
  }

  Element xml() {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(new ByteArrayInputStream(body)).getDocumentElement();
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw notMaxCompute(e);
    }
  }

  static List<Element> children(Element parent, String name) {
    List<Element> children = new ArrayList<>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node.getNodeName().equals(name)) {
        children.add((Element) node);
      }
    }
    return children;
  }

  /** The text of a child element; empty if there is none. */
  static String text(Element parent, String name) {
    List<Element> children = children(parent, name);
    return children.isEmpty() ? "" : children.get(0).getTextContent().strip();
  }

  private static McxException notMaxCompute(Exception cause) {
    return new McxException(
        McxException.Kind.FAILED,
        "The reply is not one of MaxCompute's. Check the endpoint, and any proxy.",
        cause);
  }
}
