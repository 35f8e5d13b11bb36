package io.mcx.udf;

import com.aliyun.odps.udf.UDF;
import com.aliyun.odps.udf.annotation.UdfProperty;
import io.mcx.masking.MaskRule;
import javax.annotation.Nullable;

/**
 * {@code mask_text(rule, text)}: the text masked by the {@link MaskRule} of that name. NULL stays
 * NULL. It needs no resource but the jar.
 */
@UdfProperty(isDeterministic = true)
public final class MaskText extends UDF {
  private String ruleName = "redact";
  private MaskRule rule = MaskRule.REDACT;

  @Nullable
  public String evaluate(@Nullable String name, @Nullable String text) {
    if (!ruleName.equals(name)) {
      String given = name == null ? "NULL" : name;
      rule = MaskRule.named(given);
      ruleName = given;
    }
    return text == null ? null : rule.apply(text);
  }
}
