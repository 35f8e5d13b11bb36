package io.mcx.client.script;

import com.aliyun.odps.mapred.conf.SessionState;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Properties;

/**
 * The child JVM of {@code jar}: reads the session from standard input, then runs the main class.
 */
public final class DriverMain {
  static final String FLAG_PREFIX = "set.";

  private DriverMain() {}

  public static void main(String[] arguments) throws Throwable {
    Properties session = new Properties();
    session.load(System.in);
    System.getProperties().putAll(session);
    for (String key : session.stringPropertyNames()) {
      if (key.startsWith(FLAG_PREFIX)) {
        SessionState.get()
            .getDefaultJob()
            .set(key.substring(FLAG_PREFIX.length()), session.getProperty(key));
      }
    }
    try {
      Class.forName(arguments[0])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      System.err.println("No class " + arguments[0] + " with a main method is on the -classpath.");
      System.exit(2);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
