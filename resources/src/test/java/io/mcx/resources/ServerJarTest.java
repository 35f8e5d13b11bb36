package io.mcx.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

class ServerJarTest {
  private static final int JAVA_8 = 52;
  /** Files, threads, sockets, processes, native code and reflection past access checks. */
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          "java/io/(File|RandomAccessFile).*|java/nio/(file|channels)/.*|java/net/.*|java/lang/(Thread|Process|ClassLoader).*|java/util/(Timer.*|concurrent/(Executor|ForkJoin|Thread|CompletableFuture).*)|sun/.*|setAccessible|exec|exit|loadLibrary|parallel|parallelStream");
  /** It runs on the user's machine, outside the sandbox. */
  private static final String DRIVER = "io/mcx/wordcount/WordCount.class";

  private static Map<String, byte[]> classes() throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    try (ZipFile jar = new ZipFile("mcx-extensions.jar")) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (!entry.isDirectory() && !entry.getName().equals("META-INF/MANIFEST.MF")) {
          classes.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
        }
      }
    }
    return classes;
  }

  /** The classes and methods that a class refers to. */
  private static Set<String> references(byte[] bytes) {
    Set<String> names = new TreeSet<>();
    new ClassReader(bytes)
        .accept(
            new ClassRemapper(
                new ClassWriter(0),
                new Remapper() {
                  @Override
                  public String map(String name) {
                    names.add(name);
                    return name;
                  }

                  @Override
                  public String mapMethodName(String owner, String name, String descriptor) {
                    return map(name);
                  }
                }),
            0);
    return names;
  }

  @Test
  void holdsOnlyOurJava8Classes() throws IOException {
    assertThat(classes())
        .containsKeys("io/mcx/udf/TableUdf.class", DRIVER)
        .allSatisfy(
            (name, bytes) -> {
              assertThat(name).matches("io/mcx/.*\\.class");
              assertThat(bytes[7]).isEqualTo((byte) JAVA_8);
              assertThat(references(bytes))
                  .filteredOn(used -> used.contains("/"))
                  .allMatch(
                      used ->
                          used.matches(
                              "(java|io/mcx|com/aliyun/odps)/.*|javax/annotation/Nullable"));
            });
  }

  @Test
  void workersUseNothingThatTheSandboxForbids() throws IOException {
    Map<String, byte[]> classes = classes();
    // The driver shows that the check finds what it looks for.
    assertThat(references(classes.remove(DRIVER)))
        .filteredOn(FORBIDDEN.asMatchPredicate())
        .contains("java/lang/Thread", "exit");
    assertThat(classes)
        .allSatisfy(
            (name, bytes) ->
                assertThat(references(bytes)).as(name).noneMatch(FORBIDDEN.asMatchPredicate()));
  }
}
