package io.mcx.local.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** The parent of users' jars. It shows the JDK and the SDK, and hides mcx's own classes. */
public final class SdkOnlyLoader extends ClassLoader {
  private SdkOnlyLoader() {
    super(ClassLoader.getPlatformClassLoader());
  }

  public static URLClassLoader forJars(List<Path> jars) {
    try {
      URL[] urls = new URL[jars.size()];
      for (int i = 0; i < urls.length; i++) {
        urls[i] = jars.get(i).toUri().toURL();
      }
      return new URLClassLoader(urls, new SdkOnlyLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    // The job runner finds the tasks that host a user's mapper and reducer through this loader.
    if (name.startsWith("com.aliyun.odps.") || name.startsWith("io.mcx.local.job.")) {
      return SdkOnlyLoader.class.getClassLoader().loadClass(name);
    }
    throw new ClassNotFoundException(name);
  }
}
