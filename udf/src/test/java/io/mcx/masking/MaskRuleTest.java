package io.mcx.masking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "email|alice@x.com|a***@x.com",
        "email|a@x.com|***@x.com",
        "EMAIL|to bob.b@x.cn, cc carol@y.org|to b***@x.cn, cc c***@y.org",
        "email|请联系alice@x.com|请联系a***@x.com",
        "email|no address|***",
        "email|john＠x.com a@b.com|***",
        "email|alice@x.com or \"b c\"@y.org|***",
        "phone|13812345678|138****5678",
        "phone|1381234567|***",
        "phone|1381234567x|***",
        "last4|6222020012345678|************5678",
        "last4|😀😀1234|**1234",
        "last4|1234|***",
        "redact|anything|***"
      })
  void masksWhatFitsAndRedactsTheRest(String rule, String text, String masked) {
    assertThat(MaskRule.named(rule).apply(text)).isEqualTo(masked);
  }

  @Test
  void unknownRuleListsTheKnownOnes() {
    assertThatThrownBy(() -> MaskRule.named("hash"))
        .hasMessageContaining("'hash'")
        .hasMessageContaining("email, phone, last4 or redact");
  }
}
