package io.mcx.local.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import io.mcx.local.model.Refusal;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The project's one key, which every request must be signed with. */
public final class AccessKey {
  public final String id;
  public final String secret;

  public AccessKey(String id, String secret) {
    this.id = id;
    this.secret = secret;
  }

  public static AccessKey random() {
    byte[] bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return new AccessKey(
        "local" + BaseEncoding.base16().encode(bytes, 0, 8),
        BaseEncoding.base16().encode(bytes, 8, 24));
  }

  void verify(Request request) {
    String prefix = "ODPS " + id + ":";
    if (!request.header("Authorization").startsWith(prefix)) {
      throw new Refusal(
          403,
          "AccessKeyIdNotFound",
          "The request is not signed with the key in the project's odps_config.ini.");
    }
    String expected =
        prefix
            + Base64.getEncoder()
                .encodeToString(
                    Hashing.hmacSha1(secret.getBytes(UTF_8))
                        .hashString(signedText(request), UTF_8)
                        .asBytes());
    if (!MessageDigest.isEqual(
        expected.getBytes(UTF_8), request.header("Authorization").getBytes(UTF_8))) {
      throw new Refusal(403, "SignatureNotMatch", "The signature does not match.");
    }
  }

  private static String signedText(Request request) {
    Map<String, String> own = new TreeMap<>(request.parameters);
    request
        .exchange
        .getRequestHeaders()
        .keySet()
        .forEach(name -> own.put(name.toLowerCase(Locale.ROOT), request.header(name)));
    own.keySet().removeIf(name -> !name.startsWith("x-odps-"));
    StringJoiner text = new StringJoiner("\n");
    Stream.of(
            request.method,
            request.header("Content-MD5"),
            request.header("Content-Type"),
            request.header("Date"))
        .forEach(text::add);
    own.forEach((name, value) -> text.add(name + ":" + value));
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    request.parameters.forEach(
        (name, value) -> query.add(value.isEmpty() ? name : name + "=" + value));
    return text.add(request.path + query).toString();
  }
}
