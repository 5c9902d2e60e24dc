package dev.gatun.quic.route;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts and authenticates a route's own packets with AES-GCM, under a secret that both ends got
 * over QUIC. No QUIC packet begins with a zero.
 *
 * <pre>
 * secret  | route's id: 8 bytes | key: 16 |
 * packet  | 0 | route's id: 8 bytes | sequence: 8 | ciphertext ... | tag: 12 |
 * nonce   | the sender's side, 0 or 1: 4 bytes | sequence: 8 |
 * </pre>
 */
public final class Seal {
  /** The size of a secret. */
  public static final int SECRET_BYTES = 24;

  private static final int HEAD_BYTES = 1 + 2 * Long.BYTES;
  private static final int TAG_BYTES = 12;
  private static final int REPLAY_WINDOW = 512;

  final long id;

  private final SecretKeySpec key;
  private final int side;
  private final Cipher cipher;

  /** The highest sequence that has come, for each remainder of the window. */
  private final long[] opened = new long[REPLAY_WINDOW];

  private long sequence;

  /** The two ends must take different sides. */
  public Seal(byte[] secret, boolean isFirstSide) {
    id = ByteBuffer.wrap(secret).getLong();
    key = new SecretKeySpec(secret, Long.BYTES, SECRET_BYTES - Long.BYTES, "AES");
    side = isFirstSide ? 0 : 1;
    try {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException("This Java runtime has no AES-GCM.", missing);
    }
  }

  /** A random secret. Any thread may call this. */
  public static byte[] newSecret() {
    byte[] secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    return secret;
  }

  static boolean isSealed(ByteBuf packet) {
    return packet.readableBytes() > HEAD_BYTES + TAG_BYTES
        && packet.getByte(packet.readerIndex()) == 0;
  }

  static long idOf(ByteBuf packet) {
    return packet.getLong(packet.readerIndex() + 1);
  }

  /** Returns the packet for a content, which it releases. */
  ByteBuf seal(ByteBuf content) {
    byte[] plain = ByteBufUtil.getBytes(content);
    content.release();
    byte[] packet = new byte[HEAD_BYTES + plain.length + TAG_BYTES];
    ByteBuffer.wrap(packet).put((byte) 0).putLong(id).putLong(++sequence);
    try {
      cipher.init(Cipher.ENCRYPT_MODE, key, nonce(side, sequence));
      cipher.doFinal(plain, 0, plain.length, packet, HEAD_BYTES);
    } catch (GeneralSecurityException impossible) {
      throw new AssertionError(impossible);
    }
    return Unpooled.wrappedBuffer(packet);
  }

  /** Returns a packet's content, or null if it is forged, damaged or has come before. */
  @Nullable ByteBuf open(ByteBuf packet) {
    byte[] bytes = ByteBufUtil.getBytes(packet);
    long number = ByteBuffer.wrap(bytes).getLong(1 + Long.BYTES);
    int slot = Math.floorMod(number, REPLAY_WINDOW);
    if (number <= opened[slot]) {
      return null;
    }
    try {
      cipher.init(Cipher.DECRYPT_MODE, key, nonce(1 - side, number));
      byte[] content = cipher.doFinal(bytes, HEAD_BYTES, bytes.length - HEAD_BYTES);
      opened[slot] = number;
      return Unpooled.wrappedBuffer(content);
    } catch (GeneralSecurityException forged) {
      return null;
    }
  }

  private static GCMParameterSpec nonce(int side, long sequence) {
    return new GCMParameterSpec(
        TAG_BYTES * Byte.SIZE, ByteBuffer.allocate(12).putInt(side).putLong(sequence).array());
  }
}
