package io.mcx.local.http;

import static java.util.stream.Collectors.toList;

import com.google.common.xml.XmlEscapers;
import io.mcx.local.model.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Writes and reads the small XML documents of the REST protocol. */
final class Xml {
  private Xml() {}

  /** An element that holds text. */
  static String text(String name, Object text) {
    return element(name, escape(text.toString()));
  }

  /** An element that holds markup. The name may be followed by attributes. */
  static String element(String name, String... children) {
    return "<" + name + ">" + String.join("", children) + "</" + name.split(" ", 2)[0] + ">";
  }

  static String escape(String text) {
    return XmlEscapers.xmlAttributeEscaper().escape(text);
  }

  static String date(long epochSecond) {
    return DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
        .format(Instant.ofEpochSecond(epochSecond).atOffset(ZoneOffset.UTC));
  }

  static Element parse(byte[] body) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", "32");
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(new ByteArrayInputStream(body)).getDocumentElement();
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw new Refusal(
          400, "MalformedXML", "The body is not plain, well-formed XML: " + e.getMessage());
    }
  }

  /** The elements of this name, at any depth. */
  static List<Element> all(Element root, String name) {
    NodeList found = root.getElementsByTagName(name);
    return IntStream.range(0, found.getLength())
        .mapToObj(i -> (Element) found.item(i))
        .collect(toList());
  }

  /** The text of the first of them; empty if there is none. */
  static String first(Element root, String name) {
    return all(root, name).stream().findFirst().map(Element::getTextContent).orElse("");
  }
}
