package io.mcx.export.destination;

import java.io.IOException;
import java.io.OutputStream;

/** Standard output, a pipe or a device, where nothing can be held back. */
public final class StreamOutput implements Staged {
  private final OutputStream out;
  private final boolean owned;

  public StreamOutput(OutputStream out, boolean owned) {
    this.out = out;
    this.owned = owned;
  }

  @Override
  public OutputStream stream() {
    return out;
  }

  @Override
  public void publish() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    if (owned) {
      out.close();
    }
  }
}
