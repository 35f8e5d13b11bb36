package io.mcx.client;

import com.aliyun.odps.account.Account;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.account.StsAccount;
import javax.annotation.Nullable;

/** An access key. Its secret is never part of a message. */
public final class Credentials {
  private final String id;
  private final String secret;
  @Nullable private final String securityToken;

  /** The token is that of temporary (STS) credentials. */
  public Credentials(String id, String secret, @Nullable String securityToken) {
    if (!isToken(id) || !isToken(secret) || (securityToken != null && !isToken(securityToken))) {
      throw McxException.usage(
          "The access id, its secret or the security token is empty, or holds a space or a"
              + " character outside ASCII. Copy it again.");
    }
    this.id = id;
    this.secret = secret;
    this.securityToken = securityToken;
  }

  private static boolean isToken(String text) {
    return text.matches("[!-~]+");
  }

  public String id() {
    return id;
  }

  public String secret() {
    return secret;
  }

  @Nullable
  public String securityToken() {
    return securityToken;
  }

  /** The SDK's form of it. */
  public Account account() {
    return securityToken == null
        ? new AliyunAccount(id, secret)
        : new StsAccount(id, secret, securityToken);
  }
}
