package io.mcx.client.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberAndTimeTextTest {
  private final Random random = new Random(3);

  private static String text(Consumer<TextBuffer> write) {
    TextBuffer out = new TextBuffer(1);
    write.accept(out);
    return out.toString();
  }

  @Test
  void floatingPointReadsBackAndIsNoLongerThanTheJdks() {
    for (int i = 0; i < 100_000; i++) {
      double value =
          i % 2 == 0
              ? Double.longBitsToDouble(random.nextLong() >>> random.nextInt(64))
              : random.nextInt() / Math.pow(10, random.nextInt(20));
      String written = text(out -> FloatText.write(value, out));
      assertThat(Double.valueOf(written)).isEqualTo(Double.valueOf(value));
      if (Double.isFinite(value)) {
        assertThat(new BigDecimal(written).stripTrailingZeros().precision())
            .isLessThanOrEqualTo(BigDecimal.valueOf(value).stripTrailingZeros().precision());
      }
      Float small = Float.intBitsToFloat(random.nextInt());
      assertThat(Float.valueOf(text(out -> FloatText.writeFloat(small, out)))).isEqualTo(small);
    }
    assertThat(
            DoubleStream.of(0.1, 100, 1e16, 1e-4, 1e-5, -0.0, 2e23)
                .mapToObj(value -> text(out -> FloatText.write(value, out))))
        .containsExactly("0.1", "100.0", "1e+16", "0.0001", "1e-05", "-0.0", "2e+23");
  }

  @Test
  void decimalsAreThoseOfBigDecimal() {
    for (int i = 0; i < 100_000; i++) {
      long unscaled = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
      int scale = random.nextInt(22);
      assertThat(text(out -> out.putDecimal(unscaled, scale)))
          .isEqualTo(BigDecimal.valueOf(unscaled, scale).toPlainString());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Asia/Shanghai", "Europe/Istanbul", "America/Los_Angeles", "Pacific/Apia"})
  void timesAndOffsetsAreThoseOfJavaTime(String name) {
    ZoneId zone = ZoneId.of(name);
    TimeText times = new TimeText(zone);
    ZoneOffsets offsets = new ZoneOffsets(zone);
    for (int i = 0; i < 50_000; i++) {
      long second =
          i % 2 == 0
              ? Math.floorMod(random.nextLong(), 315_000_000_000L) - 62_000_000_000L
              : 1_293_840_000L + 900L * i;
      Instant instant =
          Instant.ofEpochSecond(
              second, random.nextInt(1000) * List.of(0, 1, 1000, 1_000_000).get(random.nextInt(4)));
      assertThat(
              OffsetDateTime.parse(
                  text(out -> times.instant(second, instant.getNano(), true, out))))
          .hasToString(instant.atZone(zone).toOffsetDateTime().toString());
      assertThat(offsets.instantOf(second))
          .isEqualTo(
              LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond());
    }
  }
}
