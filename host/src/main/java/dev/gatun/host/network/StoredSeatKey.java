package dev.gatun.host.network;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A seat key that is the same each time that a user runs one {@code join} command, so that a
 * restart gets its seat back. It is derived from a secret in a file, and tells a server nothing of
 * the key for another. Processes that run the same command at once get different keys: each locks a
 * byte of the file, which the system frees however the process ends.
 */
public final class StoredSeatKey implements AutoCloseable {
  private static final int SECRET_BYTES = 32;
  private static final int MAX_PROCESSES = 4096;

  /** Within one JVM, locks of a file do not wait for each other, but throw. */
  private static final Object ONE_AT_A_TIME = new Object();

  public final String key;

  private final FileChannel channel;

  /** {@code identity} names the server and the player. The file is made if it is not there. */
  public StoredSeatKey(Path file, String identity) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    FileAttribute<?>[] ownerOnly =
        file.getFileSystem().supportedFileAttributeViews().contains("posix")
            ? new FileAttribute<?>[] {
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
            }
            : new FileAttribute<?>[0];
    channel =
        FileChannel.open(
            file,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
            ownerOnly);
    try {
      key = claim(readSecret(), identity);
    } catch (IOException | RuntimeException failure) {
      channel.close();
      throw failure;
    }
  }

  /** Where the secret is kept for this user. */
  public static Path usualFile() {
    String state = System.getenv("XDG_STATE_HOME");
    Path folder =
        state == null || state.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".local", "state")
            : Path.of(state);
    return folder.resolve("gatun").resolve("seat-secret");
  }

  private byte[] readSecret() throws IOException {
    byte[] secret = new byte[SECRET_BYTES];
    synchronized (ONE_AT_A_TIME) {
      try (var _ = channel.lock(0, SECRET_BYTES, false)) {
        if (channel.read(ByteBuffer.wrap(secret), 0) < SECRET_BYTES) {
          new SecureRandom().nextBytes(secret);
          channel.write(ByteBuffer.wrap(secret), 0);
        }
      }
    }
    return secret;
  }

  private String claim(byte[] secret, String identity) throws IOException {
    for (int process = 0; process < MAX_PROCESSES; process++) {
      byte[] key = derive(secret, process + " " + identity);
      // Far beyond the file's end, and below what any system refuses.
      long place = SECRET_BYTES + (long) (ByteBuffer.wrap(key).getInt() >>> 2);
      try {
        if (channel.tryLock(place, 1, false) != null) {
          return HexFormat.of().formatHex(key);
        }
      } catch (OverlappingFileLockException heldInThisProcess) {
        // Try the next.
      }
    }
    throw new IOException(MAX_PROCESSES + " processes already run this command");
  }

  private static byte[] derive(byte[] secret, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
      return mac.doFinal(text.getBytes(StandardCharsets.UTF_8));
    } catch (GeneralSecurityException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
