package io.mcx.local.model;

/** A request or statement that the service does not carry out, with the service's code for it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;
  private final int status;
  private final String code;

  public Refusal(int status, String code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  public static Refusal invalid(String message) {
    return new Refusal(400, "InvalidArgument", message);
  }

  public static Refusal missing(String code, String what) {
    return new Refusal(404, code, what + " does not exist.");
  }

  public static Refusal unmodelled(String what) {
    return new Refusal(400, "NotSupported", "The local service does not support " + what + ".");
  }

  /** A statement that is well-formed, and fails on the data that it meets. */
  public static Refusal atRunTime(String message) {
    return new Refusal(400, "ODPS-0121095", message);
  }

  public int status() {
    return status;
  }

  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** As the result of a failed task. Codes from ODPS-013 are those of the compiler. */
  public String taskText() {
    return (code.startsWith("ODPS-")
            ? code
            : code.equals("NoSuchTable") ? "ODPS-0130131" : "ODPS-0130071")
        + ": "
        + getMessage();
  }
}
