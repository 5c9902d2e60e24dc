package dev.gatun.jolt;

import dev.gatun.jolt.generated.gj_cast;
import dev.gatun.jolt.generated.gj_hit;
import java.lang.foreign.MemorySegment;

/**
 * Hands out casts and their hits with no allocation. All share one description and one list of
 * hits, so only the latest of each is valid. The objects are reused in rotation, so that one that
 * was kept too long can throw.
 */
final class CastPool {
  private static final int TURNS = 64;

  private final Cast[] casts = new Cast[TURNS];
  private final Hits[] hits = new Hits[TURNS];
  private int castTurn;
  private int hitsTurn;

  CastPool(Physics physics, NativeWorld jolt, int maxBodies) {
    MemorySegment description = gj_cast.allocate(jolt.arena);
    MemorySegment records = gj_hit.allocateArray(maxBodies, jolt.arena);
    for (int turn = 0; turn < TURNS; turn++) {
      casts[turn] = new Cast(this, physics, jolt, description);
      hits[turn] = new Hits(this, records);
    }
  }

  Cast nextCast() {
    castTurn = (castTurn + 1) % TURNS;
    return casts[castTurn];
  }

  Hits nextHits() {
    hitsTurn = (hitsTurn + 1) % TURNS;
    return hits[hitsTurn];
  }

  @SuppressWarnings("ReferenceEquality")
  void requireLatest(Cast cast) {
    if (cast != casts[castTurn]) {
      throw new IllegalStateException(
          "A later physics.cast has replaced this cast. Finish each with along before beginning the next.");
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void requireLatest(Hits found) {
    if (found != hits[hitsTurn]) {
      throw new IllegalStateException(
          "A later cast has replaced these hits. Copy out what you need before casting again.");
    }
  }
}
