package io.mcx.export.destination;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.mcx.client.McxException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.sig.KeyFlags;
import org.bouncycastle.openpgp.PGPEncryptedData;
import org.bouncycastle.openpgp.PGPEncryptedDataGenerator;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPLiteralDataGenerator;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPPublicKeyRingCollection;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureSubpacketVector;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.operator.bc.BcKeyFingerprintCalculator;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyKeyEncryptionMethodGenerator;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPDigestCalculatorProviderBuilder;
import org.bouncycastle.openpgp.operator.jcajce.JcePBEKeyEncryptionMethodGenerator;
import org.bouncycastle.openpgp.operator.jcajce.JcePGPDataEncryptorBuilder;

/** Streaming OpenPGP with AES-256 and integrity protection. */
public final class Encryption {
  private static final String ARMOR = "-----BEGIN PGP";
  private static final int BUFFER_BYTES = 64 << 10;
  /** OpenPGP's code for hashing 16 MB, which makes guessing a passphrase slow. */
  private static final int PASSPHRASE_ROUNDS = 0xE0;

  private static final int CAN_ENCRYPT = KeyFlags.ENCRYPT_COMMS | KeyFlags.ENCRYPT_STORAGE;

  private final List<PGPPublicKey> keys;
  private final String passphrase;

  private Encryption(List<PGPPublicKey> keys, String passphrase) {
    this.keys = keys;
    this.passphrase = passphrase;
  }

  public static Encryption withPassphrase(String passphrase) {
    return new Encryption(List.of(), passphrase);
  }

  /** To each public key in the file, which may be armored. */
  public static Encryption toKeys(Path file) {
    List<PGPPublicKey> keys = new ArrayList<>();
    try {
      for (PGPPublicKeyRing ring : readRings(file)) {
        keys.add(
            Streams.stream(ring)
                .filter(key -> isCurrent(ring.getPublicKey()) && isCurrent(key) && canEncrypt(key))
                .max(Comparator.comparing(key -> key.getCreationTime().toInstant()))
                .orElseThrow(
                    () ->
                        McxException.usage(
                            "A key in "
                                + file
                                + " is expired, revoked or only for signing. Ask its owner for a current one.")));
      }
    } catch (FileSystemException e) {
      throw McxException.usage(McxException.cannot("read " + file, e).getMessage());
    } catch (IOException | PGPException e) {
      keys.clear();
    }
    if (keys.isEmpty()) {
      throw McxException.usage(
          file + " is not an OpenPGP public key. Make the file with `gpg --export --armor NAME`.");
    }
    return new Encryption(keys, "");
  }

  /** Bouncy Castle stops after one armored block, and files that were joined have several. */
  private static List<PGPPublicKeyRing> readRings(Path file) throws IOException, PGPException {
    String text = Files.readString(file, ISO_8859_1);
    List<PGPPublicKeyRing> rings = new ArrayList<>();
    for (String block :
        Splitter.onPattern("(?=" + ARMOR + ")")
            .split(text.substring(Math.max(0, text.indexOf(ARMOR))))) {
      new PGPPublicKeyRingCollection(
              PGPUtil.getDecoderStream(new ByteArrayInputStream(block.getBytes(ISO_8859_1))),
              new BcKeyFingerprintCalculator())
          .forEach(rings::add);
    }
    return rings;
  }

  private static boolean isCurrent(PGPPublicKey key) {
    return !key.hasRevocation()
        && (key.getValidSeconds() == 0
            || key.getCreationTime()
                .toInstant()
                .plusSeconds(key.getValidSeconds())
                .isAfter(Instant.now()));
  }

  private static boolean canEncrypt(PGPPublicKey key) {
    int flags = 0;
    for (Iterator<?> signatures = key.getSignatures(); signatures.hasNext(); ) {
      PGPSignatureSubpacketVector packets =
          ((PGPSignature) signatures.next()).getHashedSubPackets();
      flags |= packets == null ? 0 : packets.getKeyFlags();
    }
    return key.isEncryptionKey() && (flags == 0 || (flags & CAN_ENCRYPT) != 0);
  }

  /** Closing the result ends the message, and leaves {@code out} open. */
  public OutputStream wrap(OutputStream out) throws IOException {
    try {
      // The JDK's AES is several times faster than Bouncy Castle's.
      PGPEncryptedDataGenerator generator =
          new PGPEncryptedDataGenerator(
              new JcePGPDataEncryptorBuilder(PGPEncryptedData.AES_256)
                  .setWithIntegrityPacket(true));
      keys.forEach(key -> generator.addMethod(new BcPublicKeyKeyEncryptionMethodGenerator(key)));
      if (keys.isEmpty()) {
        generator.addMethod(
            new JcePBEKeyEncryptionMethodGenerator(
                passphrase.toCharArray(),
                new JcaPGPDigestCalculatorProviderBuilder().build().get(HashAlgorithmTags.SHA256),
                PASSPHRASE_ROUNDS));
      }
      OutputStream encrypted = generator.open(out, new byte[BUFFER_BYTES]);
      return new ProxyOutputStream(
          new PGPLiteralDataGenerator()
              .open(
                  encrypted,
                  PGPLiteralData.BINARY,
                  "",
                  Date.from(Instant.now()),
                  new byte[BUFFER_BYTES])) {
        @Override
        public void close() throws IOException {
          super.close();
          encrypted.close();
        }
      };
    } catch (PGPException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
