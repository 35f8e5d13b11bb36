package io.mcx.client;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.rest.RestException;
import java.util.Set;
import javax.annotation.Nullable;

/** A request that the service refused, or that got no whole reply. */
public final class ServiceException extends McxException {
  private static final long serialVersionUID = 1;
  private static final int NO_REPLY = 0;
  private static final Set<String> WRONG_KEY =
      Set.of("AccessKeyIdNotFound", "SignatureNotMatch", "InvalidAccessKeyId", "Unauthorized");

  private final int status;
  private final String code;

  private ServiceException(
      Kind kind, int status, String code, String message, @Nullable Throwable cause) {
    super(kind, message, cause);
    this.status = status;
    this.code = code;
  }

  public static ServiceException noReply(String endpoint, Throwable cause) {
    return new ServiceException(
        Kind.FAILED,
        NO_REPLY,
        "",
        "The connection to " + endpoint + " failed: " + reason(cause) + ".",
        cause);
  }

  static ServiceException replied(int status, String code, String detail) {
    String said = (code.isEmpty() ? "HTTP " + status : code) + ": " + detail.strip();
    if (!said.endsWith(".")) {
      said += ".";
    }
    if (WRONG_KEY.contains(code) || status == 401) {
      return new ServiceException(
          Kind.USAGE,
          status,
          code,
          "The service did not accept the access key ("
              + (code.isEmpty() ? "HTTP 401" : code)
              + "). Check the access id and its secret, and that the key is enabled.",
          null);
    }
    Kind kind = status == 403 ? Kind.REFUSED : Kind.FAILED;
    return new ServiceException(kind, status, code, "The service answered " + said, null);
  }

  static ServiceException fromSdk(String endpoint, Exception thrown) {
    Throwable cause = thrown.getCause();
    if (thrown instanceof OdpsException && ((OdpsException) thrown).getStatus() != null) {
      String code =
          cause instanceof RestException
              ? ((RestException) cause).getErrorMessage().getErrorcode()
              : null;
      return replied(
          ((OdpsException) thrown).getStatus(), code == null ? "" : code, reason(thrown));
    }
    return cause instanceof OdpsException
        ? fromSdk(endpoint, (OdpsException) cause)
        : noReply(endpoint, cause == null ? thrown : cause);
  }

  public boolean isNotFound() {
    return status == 404;
  }

  public boolean hasNoReply() {
    return status == NO_REPLY;
  }

  public boolean isThrottled() {
    return status == 429 || code.equals("FlowExceeded") || code.equals("SlotExceeded");
  }

  /** Whether the service may have carried out the request all the same. */
  public boolean isInconclusive() {
    return !isThrottled() && (status == NO_REPLY || status == 408 || status >= 500);
  }
}
