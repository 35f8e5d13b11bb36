package io.mcx.export.destination;

import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stages files beside their final names, and removes what killed runs left there. */
public final class LocalFiles {
  private static final Pattern STAGED = Pattern.compile("\\.mcx-(\\d{1,18})-\\p{XDigit}+\\.part");
  private final Set<Path> swept = ConcurrentHashMap.newKeySet();

  public Staged stage(Path given) throws IOException {
    boolean exists = Files.exists(given);
    if (exists && !Files.isRegularFile(given)) {
      return new StreamOutput(new FileOutputStream(given.toFile()), true);
    }
    Path target = exists ? given.toRealPath() : given.toAbsolutePath();
    Path folder = requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (swept.add(folder)) {
      sweep(folder);
    }
    Path staged =
        Files.createFile(
            folder.resolve(
                ".mcx-"
                    + ProcessHandle.current().pid()
                    + "-"
                    + Long.toHexString(ThreadLocalRandom.current().nextLong())
                    + ".part"));
    StagedFile file = new StagedFile(staged, target);
    PosixFileAttributeView older = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (exists && older != null) {
      // A private file stays private when it is replaced.
      Files.setPosixFilePermissions(staged, older.readAttributes().permissions());
    }
    return file;
  }

  private static void sweep(Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Matcher name = STAGED.matcher(file.getFileName().toString());
        if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
          // Another user's file in a shared folder may have to stay.
          file.toFile().delete();
        }
      }
    }
  }

  private static final class StagedFile implements Staged {
    private final Path staged;
    private final Path target;
    private final SyncingFile out;

    StagedFile(Path staged, Path target) throws IOException {
      this.staged = staged;
      this.target = target;
      out = new SyncingFile(staged);
    }

    @Override
    public OutputStream stream() {
      return out;
    }

    @Override
    public void publish() throws IOException {
      out.finish();
      Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
      try (out) {
        Files.deleteIfExists(staged);
      }
    }
  }
}
