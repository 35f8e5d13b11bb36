package io.mcx.export.destination;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Output that nobody sees until it is published. Closing it before that discards it. */
public interface Staged extends Closeable {
  OutputStream stream();

  void publish() throws IOException;
}
