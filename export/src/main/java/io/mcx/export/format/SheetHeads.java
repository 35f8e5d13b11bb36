package io.mcx.export.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import org.dhatim.fastexcel.Workbook;

/**
 * Mends the start of each sheet that fastexcel 0.15.1 writes, for which it has no option. Without
 * {@code xml:space}, Excel drops a text's outer spaces. And every sheet claims to be one cell
 * large, so a reader that trusts the claim, such as openpyxl in read-only mode, would see only that
 * cell.
 */
final class SheetHeads extends FilterOutputStream {
  private static final String HEAD = "<?xml version=\"1.0\" encoding=\"UTF-8\"?><worksheet";

  private SheetHeads(OutputStream zip) {
    super(zip);
  }

  /** Goes between the workbook's XML writer and its zip stream. */
  static void install(Workbook book) {
    try {
      Object writer = field(book, "writer").get(book);
      Field stream = field(writer, "os");
      stream.set(writer, new SheetHeads((OutputStream) stream.get(writer)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("mcx needs fastexcel 0.15.1", e);
    }
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Each part of the workbook starts with a call of its own. */
  @Override
  public void write(byte[] xml) throws IOException {
    if (new String(xml, 0, Math.min(xml.length, HEAD.length()), UTF_8).equals(HEAD)) {
      String rest = new String(xml, UTF_8).substring(HEAD.length());
      out.write(
          (HEAD + " xml:space=\"preserve\"" + rest.replace("<dimension ref=\"A1\"/>", ""))
              .getBytes(UTF_8));
    } else {
      out.write(xml);
    }
  }
}
