package io.mcx.export.destination;

import com.aliyun.oss.ClientBuilderConfiguration;
import com.aliyun.oss.ClientException;
import com.aliyun.oss.InconsistentException;
import com.aliyun.oss.OSS;
import com.aliyun.oss.OSSClientBuilder;
import com.aliyun.oss.OSSException;
import com.aliyun.oss.common.comm.Protocol;
import com.aliyun.oss.model.AbortMultipartUploadRequest;
import com.aliyun.oss.model.CompleteMultipartUploadRequest;
import com.aliyun.oss.model.InitiateMultipartUploadRequest;
import com.aliyun.oss.model.PartETag;
import com.aliyun.oss.model.UploadPartRequest;
import io.mcx.client.Credentials;
import io.mcx.client.McxException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** A multipart upload to OSS, with no local copy. It is aborted unless it is published. */
public final class OssObject extends OutputStream implements Staged {
  public static final String SCHEME = "oss://";
  private static final int FIRST_PART_BYTES = 8 << 20;
  /** OSS takes 10,000 parts. Doubling them this often reaches 300 GB. */
  private static final int PARTS_OF_ONE_SIZE = 2_500;

  private final OSS client;
  private final String bucket;
  private final String key;
  private final List<PartETag> parts = new ArrayList<>();
  private byte[] part = new byte[FIRST_PART_BYTES];
  private int size;
  @Nullable private String uploadId;

  private OssObject(OSS client, String bucket, String key) {
    this.client = client;
    this.bucket = bucket;
    this.key = key;
  }

  /** Takes {@code oss://bucket/key}. An endpoint without a scheme is reached by HTTPS. */
  public static Staged stage(String url, String endpoint, Credentials credentials)
      throws IOException {
    String[] place = url.substring(SCHEME.length()).split("/", 2);
    ClientBuilderConfiguration configuration = new ClientBuilderConfiguration();
    configuration.setProtocol(Protocol.HTTPS);
    configuration.setConnectionTimeout(5_000);
    OssObject object =
        new OssObject(
            call(
                () ->
                    new OSSClientBuilder()
                        .build(
                            endpoint,
                            credentials.id(),
                            credentials.secret(),
                            credentials.securityToken(),
                            configuration)),
            place[0],
            place[1]);
    try {
      object.uploadId =
          call(
              () ->
                  object
                      .client
                      .initiateMultipartUpload(
                          new InitiateMultipartUploadRequest(object.bucket, object.key))
                      .getUploadId());
      return object;
    } catch (IOException e) {
      object.close();
      throw e;
    }
  }

  @Override
  public OutputStream stream() {
    return this;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (size == part.length) {
        sendPart();
      }
      int step = Math.min(length - done, part.length - size);
      System.arraycopy(bytes, offset + done, part, size, step);
      size += step;
      done += step;
    }
  }

  private void sendPart() throws IOException {
    parts.add(
        call(
            () ->
                client
                    .uploadPart(
                        new UploadPartRequest(
                            bucket,
                            key,
                            uploadId,
                            parts.size() + 1,
                            new ByteArrayInputStream(part, 0, size),
                            size))
                    .getPartETag()));
    size = 0;
    if (parts.size() % PARTS_OF_ONE_SIZE == 0) {
      part = new byte[2 * part.length];
    }
  }

  @Override
  public void publish() throws IOException {
    sendPart();
    call(
        () ->
            client.completeMultipartUpload(
                new CompleteMultipartUploadRequest(bucket, key, uploadId, parts)));
    uploadId = null;
  }

  @Override
  public void close() throws IOException {
    // The client makes no request on an interrupted thread, and Ctrl-C must abort too.
    boolean interrupted = Thread.interrupted();
    try {
      if (uploadId != null) {
        call(
            () ->
                client.abortMultipartUpload(
                    new AbortMultipartUploadRequest(bucket, key, uploadId)));
      }
    } finally {
      client.shutdown();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static <T> T call(Supplier<T> request) throws IOException {
    try {
      return request.get();
    } catch (OSSException e) {
      throw new IOException(
          "OSS answered "
              + e.getErrorCode()
              + " ("
              + e.getErrorMessage()
              + "). Check the bucket, its endpoint, and the key's rights",
          e);
    } catch (ClientException | InconsistentException | IllegalArgumentException e) {
      throw new IOException(
          "the request to OSS failed: "
              + McxException.reason(e).lines().findFirst().orElse("")
              + ". Check the bucket's name and --oss-endpoint",
          e);
    }
  }
}
