package io.mcx.local;

import com.google.common.io.Closer;
import io.mcx.local.http.AccessKey;
import io.mcx.local.http.Faults;
import io.mcx.local.http.Server;
import io.mcx.local.store.JsonFiles;
import io.mcx.local.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.Timer;
import java.util.TimerTask;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** The local service, running on a project's folder. Clients connect with its {@link #config}. */
public final class LocalService implements Closeable {
  private static final String CONFIG = "odps_config.ini";
  private static final long SWEEP_SECONDS = 30;
  private static final long POLL_MILLIS = 50;

  private final Path folder;
  private final Faults faults = new Faults();
  private final Closer opened = Closer.create();
  private boolean owner;
  private String address = "";

  private LocalService(Path folder) {
    this.folder = folder;
  }

  /**
   * For one command: uses a running {@link #serve}, or waits its turn and starts its own service.
   */
  public static LocalService open(Path folder, Runnable beforeWaiting) throws IOException {
    return start(folder, 0, false, beforeWaiting);
  }

  /** Starts a service that other commands share. Port 0 picks a free one. */
  public static LocalService serve(Path folder, int port, Runnable beforeWaiting)
      throws IOException {
    LocalService service = start(folder, port, true, beforeWaiting);
    if (!service.owner) {
      throw new IOException("it is already served at " + service.address());
    }
    return service;
  }

  private static LocalService start(Path folder, int port, boolean shared, Runnable beforeWaiting)
      throws IOException {
    checkIsOurs(folder);
    LocalService service = new LocalService(Files.createDirectories(folder));
    FolderLock lock = new FolderLock(folder);
    FolderLock.State state = lock.tryAcquire();
    if (state == FolderLock.State.BUSY) {
      beforeWaiting.run();
    }
    for (; state == FolderLock.State.BUSY; state = lock.tryAcquire()) {
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        throw new InterruptedIOException("interrupted");
      }
    }
    if (state == FolderLock.State.SERVED) {
      service.address = service.readConfig().getProperty("tunnel_endpoint", "");
      return service;
    }
    try {
      service.opened.register(lock);
      service.run(port);
      if (shared) {
        lock.announceServing();
      }
      return service;
    } catch (IOException | UncheckedIOException e) {
      service.close();
      throw e instanceof IOException ? (IOException) e : new IOException(e.getCause());
    }
  }

  /**
   * The service replaces and deletes files under these names, so they must not be someone's own.
   */
  private static void checkIsOurs(Path folder) throws IOException {
    Optional<String> taken =
        Stream.concat(Store.NAMES.stream(), Stream.of(CONFIG))
            .filter(name -> Files.exists(folder.resolve(name)))
            .findFirst();
    if (taken.isPresent() && !Files.exists(folder.resolve(Store.MARKER))) {
      throw new IOException(
          "it is not a local project, and its "
              + taken.get()
              + " would be replaced. Give --local a new folder");
    }
  }

  private void run(int port) throws IOException {
    owner = true;
    Store store = new Store(folder);
    opened.register(store::sweepAll);
    Properties earlier = readConfig();
    AccessKey key =
        earlier.getProperty("access_id", "").isEmpty()
                || earlier.getProperty("access_key", "").isEmpty()
            ? AccessKey.random()
            : new AccessKey(earlier.getProperty("access_id"), earlier.getProperty("access_key"));
    Server server = new Server(store, key, faults, port);
    opened.register(server::close);
    address = "http://" + server.address();
    JsonFiles.replace(
        config(),
        String.join(
            "\n",
            "project_name=" + Store.PROJECT,
            "access_id=" + key.id,
            "access_key=" + key.secret,
            "end_point=" + address + "/api",
            "tunnel_endpoint=" + address,
            "log_view_host=" + address,
            "https_check=false",
            ""));
    Timer sweeper = new Timer("mcx-local-sweeper", true);
    opened.register(sweeper::cancel);
    sweeper.schedule(
        new TimerTask() {
          @Override
          public void run() {
            server.expire();
            try {
              store.sweep();
            } catch (IOException e) {
              Logger.getLogger("io.mcx").warning("Cannot remove unused blocks: " + e);
            }
          }
        },
        SWEEP_SECONDS * 1000,
        SWEEP_SECONDS * 1000);
  }

  private Properties readConfig() throws IOException {
    Properties settings = new Properties();
    if (Files.exists(config())) {
      settings.load(new StringReader(Files.readString(config())));
    }
    return settings;
  }

  /** The {@code odps_config.ini} for odpscmd and mcx. Only its owner can read it. */
  public Path config() {
    return folder.resolve(CONFIG);
  }

  /** Such as {@code http://127.0.0.1:8080}. */
  public String address() {
    return address;
  }

  /** They act only on a service that this object started. */
  public Faults faults() {
    return faults;
  }

  @Override
  public void close() throws IOException {
    opened.close();
  }
}
