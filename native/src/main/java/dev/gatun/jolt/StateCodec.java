package dev.gatun.jolt;

import static dev.gatun.jolt.NativeWorld.check;

import dev.gatun.jolt.generated.Shim;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * Saves and restores the shim's state, behind a header that is checked before C++ reads a byte.
 *
 * <pre>
 * | Jolt's build: 6 bytes | version: 2 | settings: 8 | length: 4 | CRC-32C: 4 | the shim's state |
 * </pre>
 */
final class StateCodec {
  static final int HEADER = 24;
  static final int VERSION = 6;
  static final int LENGTH = 16;
  static final int CHECKSUM = 20;

  private static final int BUILD = 0;
  private static final long BUILD_MASK = (1L << 48) - 1;
  private static final short HASHED_VERSION = 2;
  private static final int SETTINGS = 8;
  private static final int FIRST_CAPACITY = 1 << 17;

  final int maxBytes;

  private final NativeWorld jolt;
  private final long build = Shim.gj_build_id();
  private final long settings;
  private final CRC32C crc = new CRC32C();
  private int version = Shim.GJ_STATE_VERSION();
  private MemorySegment state = MemorySegment.NULL;
  private ByteBuffer staging = ByteBuffer.allocate(0);

  StateCodec(NativeWorld jolt, long settings) {
    this.jolt = jolt;
    this.settings = settings;
    try {
      maxBytes = Math.toIntExact(HEADER + Shim.gj_max_state_bytes(jolt.enter()));
    } finally {
      jolt.leave();
    }
    reserve(FIRST_CAPACITY);
  }

  void save(ByteBuffer out) {
    MemorySegment handle = jolt.enter();
    try {
      int length = check(Shim.gj_save(handle, state, (int) state.byteSize()));
      if (length > state.byteSize()) {
        reserve(length);
        check(Shim.gj_save(handle, state, length));
      }
      staging.clear().putLong(BUILD, build).putShort(VERSION, (short) version);
      staging.putLong(SETTINGS, settings).putInt(LENGTH, length);
      staging.putInt(CHECKSUM, checksum(length));
      out.put(staging.position(0));
    } finally {
      jolt.leave();
    }
  }

  /** With {@code upgrade}, an older state goes on as one of the latest version. */
  void restore(ByteBuffer saved, boolean upgrade) {
    MemorySegment handle = jolt.enter();
    try {
      int length = saved.remaining() - HEADER;
      refuseIf(length < 0, "is cut short. Use an undamaged copy");
      refuseIf(
          saved.remaining() > maxBytes,
          "is larger than these limits allow. Raise maxBodies, maxJoints or maxContacts");
      reserve(length);
      staging.clear().put(saved);
      int savedVersion = Short.toUnsignedInt(staging.getShort(VERSION));
      refuseIf(
          (staging.getLong(BUILD) & BUILD_MASK) != build
              || savedVersion < Shim.GJ_OLDEST_STATE_VERSION(),
          "is from another build of Jolt or of Gatun. Load it with the build that saved it");
      refuseIf(
          savedVersion > Shim.GJ_STATE_VERSION(),
          "is from a later version of Gatun. Upgrade Gatun");
      refuseIf(staging.getInt(LENGTH) != length, "has the wrong length. Use an undamaged copy");
      refuseIf(
          staging.getInt(CHECKSUM) != checksum(length),
          "fails its checksum. Use an undamaged copy");
      refuseIf(
          staging.getLong(SETTINGS) != settings,
          "had another gravity, everyTicks or geometry. Build Physics as it was then");
      int nextVersion = upgrade ? Shim.GJ_STATE_VERSION() : savedVersion;
      check(Shim.gj_restore(handle, nextVersion, state, length));
      version = nextVersion;
    } finally {
      jolt.leave();
    }
  }

  /**
   * A copy of a state with a fixed number for its version, so that a save keeps its hash when a
   * load upgrades it. It is valid until the next call.
   */
  ByteBuffer forHashing(ByteBuffer saved) {
    jolt.requireOpen();
    reserve(saved.remaining() - HEADER);
    staging.clear().put(0, saved, saved.position(), saved.remaining());
    return staging.putShort(VERSION, HASHED_VERSION).limit(saved.remaining());
  }

  /** Leaves the staging buffer's limit at the end of the state. */
  private int checksum(int length) {
    crc.reset();
    crc.update(staging.limit(HEADER + length).position(HEADER));
    return (int) crc.getValue();
  }

  /** Outgrown buffers stay until the close, and together are smaller than the last. */
  private void reserve(int length) {
    if (length > state.byteSize()) {
      MemorySegment whole =
          jolt.arena.allocate(HEADER + Math.min(2L * length, maxBytes), Long.BYTES);
      state = whole.asSlice(HEADER);
      staging = whole.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  private static void refuseIf(boolean wrong, String reason) {
    if (wrong) {
      throw new IllegalArgumentException("The saved physics state " + reason + ".");
    }
  }
}
