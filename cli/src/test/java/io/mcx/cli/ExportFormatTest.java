package io.mcx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

class ExportFormatTest extends ProjectFixture {
  private static final String EVERY_TYPE =
      "create table t as select true b, 1Y n, 0.1F f, 1e21 d, 1.50BD m, 'a\\t\\n\\\\\"北,' s, '' e, cast(null as string) z, unhex('00ff') x, date'0001-01-01' day, "
          + "datetime'2022-06-01 13:14:15' dt, timestamp'2022-06-01 12:00:00.000000123' ts, map('k', array(1, null)) mp, named_struct('q', cast('NaN' as double)) st";

  private String export(Object... options) {
    return mcx(ObjectArrays.concat(
            new Object[] {"export", "t", "--output", "-"}, options, Object.class))
        .ok()
        .out;
  }

  @Test
  void textFormatsHoldEveryType() {
    sql(EVERY_TYPE);
    assertThat(export())
        .isEqualTo(
            "b\tn\tf\td\tm\ts\te\tz\tx\tday\tdt\tts\tmp\tst\n"
                + "true\t1\t0.1\t1e+21\t1.50\ta\\t\\n\\\\\"北,\t\t\\N\tAP8=\t0001-01-01\t2022-06-01 13:14:15\t2022-06-01 12:00:00.000000123\t{\"k\":[1,null]}\t{\"q\":\"NaN\"}\n");
    assertThat(export("--format", "jsonl"))
        .isEqualTo(
            "{\"b\":true,\"n\":1,\"f\":0.1,\"d\":1e+21,\"m\":\"1.50\",\"s\":\"a\\t\\n\\\\\\\"北,\",\"e\":\"\",\"z\":null,\"x\":\"AP8=\",\"day\":\"0001-01-01\","
                + "\"dt\":\"2022-06-01T13:14:15+08:00\",\"ts\":\"2022-06-01T12:00:00.000000123+08:00\",\"mp\":{\"k\":[1,null]},\"st\":{\"q\":\"NaN\"}}\n");
    assertThat(export("--format", "csv", "--columns", "S, e,z,mp"))
        .isEqualTo("\uFEFFs,e,z,mp\r\n\"a\t\n\\\"\"北,\",\"\",,\"{\"\"k\"\":[1,null]}\"\r\n");
  }

  @Test
  void legacyDecimalsAreWrittenDigitForDigit() {
    String wide = "123456789012345678901234567890123456.123456789012345678";
    mcx(
            "sql",
            "create table t as select cast(s as decimal) d from values ('"
                + wide
                + "'), ('1E-18') v (s)")
        .ok();
    assertThat(export()).isEqualTo("d\n" + wide + "\n0.000000000000000001\n");
  }

  @Test
  void csvGuardsFormulasUnlessExact() {
    sql("create table t as select * from values ('=1+1', -1), ('@a,b', -2), ('a=b', -3) v (s, n)");
    assertThat(export("--format", "csv"))
        .isEqualTo("\uFEFFs,n\r\n'=1+1,-1\r\n\"'@a,b\",-2\r\na=b,-3\r\n");
    assertThat(export("--format", "csv", "--exact"))
        .isEqualTo("s,n\r\n=1+1,-1\r\n\"@a,b\",-2\r\na=b,-3\r\n");
    assertThat(
            mcx("export", "t", "--output", folder.resolve("t.CSV"), "--json")
                .ok()
                .json()
                .get("guardedCells")
                .getAsInt())
        .isEqualTo(2);
  }

  @Test
  void masksCoverNumbersAndNestedText() {
    sql(
        "create table t as select 13812345678 Phone, map('alice@x.com', array('bob@y.cn', null), 'amy@x.com', array('plain')) m, cast(null as string) z");
    assertThat(export("--format", "jsonl", "--mask", "PHONE=phone", "--mask", "m=email,z=redact"))
        .isEqualTo(
            "{\"phone\":\"138****5678\",\"m\":{\"a***@x.com\":[\"b***@y.cn\",null],\"a***@x.com#2\":[\"***\"]},\"z\":null}\n");
  }

  @Test
  void textThatIsNotUnicodePassesInTsvAndIsRefusedInJson() throws IOException {
    sql("create table t as select 'a\\377' s");
    mcx("export", "t", "--output", folder.resolve("t.txt")).ok();
    assertThat(folder.resolve("t.txt")).hasBinaryContent(new byte[] {'s', '\n', 'a', -1, '\n'});
    mcx("export", "t", "--output", folder.resolve("t.jsonl")).fails(3, "Row 1, s", "UTF-8");
  }

  private static Object value(Cell cell) {
    switch (cell.getCellType()) {
      case BOOLEAN:
        return cell.getBooleanCellValue();
      case NUMERIC:
        return DateUtil.isCellDateFormatted(cell)
            ? cell.getLocalDateTimeCellValue()
            : (Object) cell.getNumericCellValue();
      default:
        assertThat(cell.getCellType()).isEqualTo(CellType.STRING);
        return cell.getStringCellValue();
    }
  }

  @Test
  void cellsAreTypedAndWhatExcelWouldDamageIsText() throws IOException {
    sql(
        "create table t as select 9223372036854775807, 999999999999999, 1.25BD, 1234567890.1234567BD, 0.1, cast('-Infinity' as double), true, '=1+1', ' a\\001_x0041_\\r\\n ', "
            + "date'1900-02-28', date'1900-03-01', timestamp'2022-06-01 13:14:15.5', timestamp'2022-06-01 13:14:15.0001', repeat('x', 32767)");
    Path file = folder.resolve("t.xlsx");
    mcx("export", "t", "--output", file).ok();
    try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(file))) {
      assertThat(book.getSheet("t").getPaneInformation().getHorizontalSplitPosition())
          .isEqualTo((short) 1);
      assertThat(Streams.stream(book.getSheet("t").getRow(1)).map(ExportFormatTest::value))
          .containsExactly(
              "9223372036854775807",
              999999999999999.0,
              1.25,
              "1234567890.1234567",
              0.1,
              "-Infinity",
              true,
              "=1+1",
              " a\u0001_x0041_\r\n ",
              "1900-02-28",
              LocalDateTime.parse("1900-03-01T00:00"),
              LocalDateTime.parse("2022-06-01T13:14:15.5"),
              "2022-06-01 13:14:15.000100",
              "x".repeat(32_767));
    }
    assertThat(sheet(file, 1))
        .contains("<worksheet xml:space=\"preserve\"")
        .doesNotContain("<dimension");
    mcx(
            "export",
            "--query",
            "select repeat('x', n) long_text from values (1), (32768) v (n)",
            "--output",
            file)
        .fails(3, "Row 2, long_text", "32767");
  }

  private static String sheet(Path workbook, int number) throws IOException {
    try (ZipFile zip = new ZipFile(workbook.toFile())) {
      return new String(
          zip.getInputStream(zip.getEntry("xl/worksheets/sheet" + number + ".xml")).readAllBytes(),
          UTF_8);
    }
  }

  @Test
  void aFullSheetGoesOnInTheNextInASmallHeap() throws Exception {
    mcx("upload", ids("a.parquet", 1, 1_048_577), "--table", "t").ok();
    Path file = folder.resolve("t.xlsx");
    Run.process(process("-Xmx64m", "export", "t", "--output", file)).ok();
    assertThat(Pattern.compile("<row ").matcher(sheet(file, 1)).results().count())
        .isEqualTo(1_048_576);
    assertThat(sheet(file, 2).replaceAll("(<[^>]*>)+", " ")).isEqualTo(" id 1048576 ");
  }
}
