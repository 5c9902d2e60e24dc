package dev.gatun.rollback.history;

import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;

/**
 * State that a game keeps outside the world, such as a physics engine or its own objects. It is
 * saved at every capture, and restored by every restore and every aborted tick. Its methods are
 * called between systems, on the thread that drives the world.
 *
 * <p>The systems that touch it must be exclusive, and declare {@code uses(state)}. The buffers are
 * little-endian, and valid only during the call. An {@code App} closes a state that is {@link
 * AutoCloseable}.
 */
public interface OutsideState {
  /** The highest {@link #maxBytes}. */
  int MAX_BYTES = 1 << 30;

  /** A name that is unique in the world, and part of the hash. */
  String name();

  /** The version of the saved layout, which is part of the hash. */
  int version();

  /** The most that {@link #save} ever writes. It is asked once. */
  int maxBytes();

  /** Writes all the state. History keeps only the bytes that differ from the last save. */
  void save(ByteBuffer out);

  /** Replaces all the state with what {@link #save} once wrote. */
  void restore(ByteBuffer saved);

  /**
   * Takes the place of {@link #restore} when a save is loaded to be played on. A state that keeps
   * an older behaviour for the replays that recorded it takes up the present one here.
   */
  default void restoreFromSave(ByteBuffer saved) {
    restore(saved);
  }

  /**
   * A count that rises with every change and every restore, or -1 if none is kept. While it stands
   * still, captures do not call {@link #save}.
   */
  default long revision() {
    return -1;
  }

  /** Hashes what {@link #save} once wrote. Override it if equal states can save unequal bytes. */
  default long hash(ByteBuffer saved) {
    return Hashing.xxh3_64()
        .hashBytesToLong(saved, saved.position(), saved.remaining(), BufferAccess.INSTANCE);
  }
}
