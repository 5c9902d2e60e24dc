package dev.gatun.frame.extract;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.gatun.frame.InstanceBuffer;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The same arithmetic at the processor's widest vector. No vector is passed to a method of ours,
 * since the JIT boxes vectors wherever it stops inlining. Strips are unpacked into locals, or it
 * reloads them and checks their bounds again after every store.
 */
final class VectorBlends extends Blends {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  /** A lerp whose squared length is this near to 1 is within 0.0006 radians of the slerp. */
  private static final float SMALL_TURN = 0.001f;

  private static final VectorSpecies<Integer> FOUR = IntVector.SPECIES_128;
  private static final VectorMask<Integer> ODD = VectorMask.fromLong(FOUR, 0b1010);
  private static final VectorMask<Integer> UPPER = VectorMask.fromLong(FOUR, 0b1100);
  private static final VectorShuffle<Integer> SWAP_NEIGHBOURS =
      VectorShuffle.fromValues(FOUR, 1, 0, 3, 2);
  private static final VectorShuffle<Integer> SWAP_HALVES =
      VectorShuffle.fromValues(FOUR, 2, 3, 0, 1);

  /**
   * Returns the supertype, so that the verifier need not load this class where the module is
   * absent.
   */
  static Blends create() {
    return new VectorBlends();
  }

  @Override
  void scaleFloats(FloatSlice floats, float factor, float offset, int rows, FloatSlice target) {
    MemorySegment source = floats.memory;
    long sourceAt = floats.at;
    MemorySegment out = target.memory;
    long outAt = target.at;
    for (int i = 0; i < rows; i += LANES) {
      FloatVector.fromMemorySegment(FLOATS, source, sourceAt + 4L * i, LITTLE_ENDIAN)
          .mul(factor)
          .add(offset)
          .intoMemorySegment(out, outAt + 4L * i, LITTLE_ENDIAN);
    }
  }

  @Override
  void scaleInts(FloatSlice ints, float factor, float offset, int rows, FloatSlice target) {
    MemorySegment source = ints.memory;
    long sourceAt = ints.at;
    MemorySegment out = target.memory;
    long outAt = target.at;
    for (int i = 0; i < rows; i += LANES) {
      IntVector bits = IntVector.fromMemorySegment(INTS, source, sourceAt + 4L * i, LITTLE_ENDIAN);
      ((FloatVector) bits.convert(VectorOperators.I2F, 0))
          .mul(factor)
          .add(offset)
          .intoMemorySegment(out, outAt + 4L * i, LITTLE_ENDIAN);
    }
  }

  @Override
  void lags(
      FloatSlice[] now,
      FloatSlice[] then,
      float lag,
      float snapSquared,
      int rows,
      FloatSlice target) {
    MemorySegment ax = now[0].memory;
    long axAt = now[0].at;
    MemorySegment ay = now[1].memory;
    long ayAt = now[1].at;
    MemorySegment az = now[2].memory;
    long azAt = now[2].at;
    MemorySegment bx = then[0].memory;
    long bxAt = then[0].at;
    MemorySegment by = then[1].memory;
    long byAt = then[1].at;
    MemorySegment bz = then[2].memory;
    long bzAt = then[2].at;
    MemorySegment out = target.memory;
    long outAt = target.at;
    for (int i = 0; i < rows; i += LANES) {
      FloatVector x =
          FloatVector.fromMemorySegment(FLOATS, ax, axAt + 4L * i, LITTLE_ENDIAN)
              .sub(FloatVector.fromMemorySegment(FLOATS, bx, bxAt + 4L * i, LITTLE_ENDIAN));
      FloatVector y =
          FloatVector.fromMemorySegment(FLOATS, ay, ayAt + 4L * i, LITTLE_ENDIAN)
              .sub(FloatVector.fromMemorySegment(FLOATS, by, byAt + 4L * i, LITTLE_ENDIAN));
      FloatVector z =
          FloatVector.fromMemorySegment(FLOATS, az, azAt + 4L * i, LITTLE_ENDIAN)
              .sub(FloatVector.fromMemorySegment(FLOATS, bz, bzAt + 4L * i, LITTLE_ENDIAN));
      VectorMask<Float> near =
          x.mul(x).add(y.mul(y)).add(z.mul(z)).compare(VectorOperators.LE, snapSquared);
      FloatVector.zero(FLOATS)
          .blend(lag, near)
          .intoMemorySegment(out, outAt + 4L * i, LITTLE_ENDIAN);
    }
  }

  @Override
  void lerp(FloatSlice now, FloatSlice then, FloatSlice lags, int rows, FloatSlice target) {
    MemorySegment a = now.memory;
    long aAt = now.at;
    MemorySegment b = then.memory;
    long bAt = then.at;
    MemorySegment lag = lags.memory;
    long lagAt = lags.at;
    MemorySegment out = target.memory;
    long outAt = target.at;
    for (int i = 0; i < rows; i += LANES) {
      FloatVector value = FloatVector.fromMemorySegment(FLOATS, a, aAt + 4L * i, LITTLE_ENDIAN);
      FloatVector.fromMemorySegment(FLOATS, b, bAt + 4L * i, LITTLE_ENDIAN)
          .sub(value)
          .mul(FloatVector.fromMemorySegment(FLOATS, lag, lagAt + 4L * i, LITTLE_ENDIAN))
          .add(value)
          .intoMemorySegment(out, outAt + 4L * i, LITTLE_ENDIAN);
    }
  }

  @Override
  void zerosToOnes(FloatSlice[] scale, int rows, FloatSlice[] target) {
    MemorySegment xs = scale[0].memory;
    long xsAt = scale[0].at;
    MemorySegment ys = scale[1].memory;
    long ysAt = scale[1].at;
    MemorySegment zs = scale[2].memory;
    long zsAt = scale[2].at;
    MemorySegment outX = target[0].memory;
    long outXAt = target[0].at;
    MemorySegment outY = target[1].memory;
    long outYAt = target[1].at;
    MemorySegment outZ = target[2].memory;
    long outZAt = target[2].at;
    for (int i = 0; i < rows; i += LANES) {
      FloatVector x = FloatVector.fromMemorySegment(FLOATS, xs, xsAt + 4L * i, LITTLE_ENDIAN);
      FloatVector y = FloatVector.fromMemorySegment(FLOATS, ys, ysAt + 4L * i, LITTLE_ENDIAN);
      FloatVector z = FloatVector.fromMemorySegment(FLOATS, zs, zsAt + 4L * i, LITTLE_ENDIAN);
      VectorMask<Float> unset = x.abs().add(y.abs()).add(z.abs()).compare(VectorOperators.EQ, 0f);
      x.blend(1f, unset).intoMemorySegment(outX, outXAt + 4L * i, LITTLE_ENDIAN);
      y.blend(1f, unset).intoMemorySegment(outY, outYAt + 4L * i, LITTLE_ENDIAN);
      z.blend(1f, unset).intoMemorySegment(outZ, outZAt + 4L * i, LITTLE_ENDIAN);
    }
  }

  /** Transposes four words of four rows at a time. The last four may overlap the ones before. */
  @Override
  void interleave(FloatSlice[] words, int rows, MemorySegment target, long at) {
    if (words.length < 4) {
      super.interleave(words, rows, target, at);
      return;
    }
    MemorySegment strips = words[0].memory;
    long pitch = words[1].at - words[0].at;
    long stride = 4L * words.length;
    int lastGroup = words.length - 4;
    for (int row = 0, next = 0; row < rows; ) {
      int word = Math.min(next, lastGroup);
      long from = word * pitch + 4L * row;
      long to = at + row * stride + 4L * word;
      IntVector a = IntVector.fromMemorySegment(FOUR, strips, from, LITTLE_ENDIAN);
      IntVector b = IntVector.fromMemorySegment(FOUR, strips, from + pitch, LITTLE_ENDIAN);
      IntVector c = IntVector.fromMemorySegment(FOUR, strips, from + 2 * pitch, LITTLE_ENDIAN);
      IntVector d = IntVector.fromMemorySegment(FOUR, strips, from + 3 * pitch, LITTLE_ENDIAN);
      IntVector ab = b.blend(a, ODD).rearrange(SWAP_NEIGHBOURS);
      IntVector cd = d.blend(c, ODD).rearrange(SWAP_NEIGHBOURS);
      IntVector evenAb = a.blend(ab, ODD);
      IntVector oddAb = ab.blend(b, ODD);
      IntVector evenCd = c.blend(cd, ODD);
      IntVector oddCd = cd.blend(d, ODD);
      IntVector even = evenCd.blend(evenAb, UPPER).rearrange(SWAP_HALVES);
      IntVector odd = oddCd.blend(oddAb, UPPER).rearrange(SWAP_HALVES);
      evenAb.blend(even, UPPER).intoMemorySegment(target, to, LITTLE_ENDIAN);
      oddAb.blend(odd, UPPER).intoMemorySegment(target, to + stride, LITTLE_ENDIAN);
      even.blend(evenCd, UPPER).intoMemorySegment(target, to + 2 * stride, LITTLE_ENDIAN);
      odd.blend(oddCd, UPPER).intoMemorySegment(target, to + 3 * stride, LITTLE_ENDIAN);
      if (word == lastGroup) {
        row += 4;
        next = 0;
      } else {
        next += 4;
      }
    }
  }

  @Override
  void heading(FloatSlice x, FloatSlice z, int rows, FloatSlice y, FloatSlice w) {
    MemorySegment xs = x.memory;
    long xsAt = x.at;
    MemorySegment zs = z.memory;
    long zsAt = z.at;
    MemorySegment ys = y.memory;
    long ysAt = y.at;
    MemorySegment ws = w.memory;
    long wsAt = w.at;
    for (int i = 0; i < rows; i += LANES) {
      FloatVector dx = FloatVector.fromMemorySegment(FLOATS, xs, xsAt + 4L * i, LITTLE_ENDIAN);
      FloatVector dz = FloatVector.fromMemorySegment(FLOATS, zs, zsAt + 4L * i, LITTLE_ENDIAN);
      FloatVector across = dx.mul(dx);
      FloatVector wide = across.add(dz.mul(dz)).sqrt().add(dz.abs()).add(NUDGE);
      FloatVector scale = FloatVector.broadcast(FLOATS, 1f).div(wide.mul(wide).add(across).sqrt());
      VectorMask<Float> backward = dz.compare(VectorOperators.LT, 0f);
      dx.blend(wide, backward).mul(scale).intoMemorySegment(ys, ysAt + 4L * i, LITTLE_ENDIAN);
      wide.blend(dx, backward).mul(scale).intoMemorySegment(ws, wsAt + 4L * i, LITTLE_ENDIAN);
    }
  }

  /**
   * Most rotations change little in a tick, and then a plain lerp is as good as a slerp, and so
   * nearly of length 1 that a step of Newton's method does for the root. Returns the first row for
   * which that may not hold.
   */
  private static int lerpSmallTurns(
      FloatSlice[] now, FloatSlice[] then, FloatSlice lags, int rows, FloatSlice[] target) {
    int q = InstanceBuffer.ROTATION;
    MemorySegment ax = now[q].memory;
    long axAt = now[q].at;
    MemorySegment ay = now[q + 1].memory;
    long ayAt = now[q + 1].at;
    MemorySegment az = now[q + 2].memory;
    long azAt = now[q + 2].at;
    MemorySegment aw = now[q + 3].memory;
    long awAt = now[q + 3].at;
    MemorySegment bx = then[q].memory;
    long bxAt = then[q].at;
    MemorySegment by = then[q + 1].memory;
    long byAt = then[q + 1].at;
    MemorySegment bz = then[q + 2].memory;
    long bzAt = then[q + 2].at;
    MemorySegment bw = then[q + 3].memory;
    long bwAt = then[q + 3].at;
    MemorySegment lag = lags.memory;
    long lagAt = lags.at;
    MemorySegment outX = target[0].memory;
    long outXAt = target[0].at;
    MemorySegment outY = target[1].memory;
    long outYAt = target[1].at;
    MemorySegment outZ = target[2].memory;
    long outZAt = target[2].at;
    MemorySegment outW = target[3].memory;
    long outWAt = target[3].at;
    for (int i = 0; i < rows; i += LANES) {
      FloatVector t = FloatVector.fromMemorySegment(FLOATS, lag, lagAt + 4L * i, LITTLE_ENDIAN);
      FloatVector x = FloatVector.fromMemorySegment(FLOATS, ax, axAt + 4L * i, LITTLE_ENDIAN);
      x =
          FloatVector.fromMemorySegment(FLOATS, bx, bxAt + 4L * i, LITTLE_ENDIAN)
              .sub(x)
              .mul(t)
              .add(x);
      FloatVector y = FloatVector.fromMemorySegment(FLOATS, ay, ayAt + 4L * i, LITTLE_ENDIAN);
      y =
          FloatVector.fromMemorySegment(FLOATS, by, byAt + 4L * i, LITTLE_ENDIAN)
              .sub(y)
              .mul(t)
              .add(y);
      FloatVector z = FloatVector.fromMemorySegment(FLOATS, az, azAt + 4L * i, LITTLE_ENDIAN);
      z =
          FloatVector.fromMemorySegment(FLOATS, bz, bzAt + 4L * i, LITTLE_ENDIAN)
              .sub(z)
              .mul(t)
              .add(z);
      FloatVector w = FloatVector.fromMemorySegment(FLOATS, aw, awAt + 4L * i, LITTLE_ENDIAN);
      w =
          FloatVector.fromMemorySegment(FLOATS, bw, bwAt + 4L * i, LITTLE_ENDIAN)
              .sub(w)
              .mul(t)
              .add(w);
      FloatVector excess = x.mul(x).add(y.mul(y)).add(z.mul(z).add(w.mul(w))).sub(1f);
      if (excess.abs().compare(VectorOperators.GT, SMALL_TURN).anyTrue()) {
        return i;
      }
      FloatVector scale = excess.mul(-0.5f).add(1f);
      x.mul(scale).intoMemorySegment(outX, outXAt + 4L * i, LITTLE_ENDIAN);
      y.mul(scale).intoMemorySegment(outY, outYAt + 4L * i, LITTLE_ENDIAN);
      z.mul(scale).intoMemorySegment(outZ, outZAt + 4L * i, LITTLE_ENDIAN);
      w.mul(scale).intoMemorySegment(outW, outWAt + 4L * i, LITTLE_ENDIAN);
    }
    return rows;
  }

  @Override
  void slerp(FloatSlice[] now, FloatSlice[] then, FloatSlice lags, int rows, FloatSlice[] target) {
    int q = InstanceBuffer.ROTATION;
    MemorySegment ax = now[q].memory;
    long axAt = now[q].at;
    MemorySegment ay = now[q + 1].memory;
    long ayAt = now[q + 1].at;
    MemorySegment az = now[q + 2].memory;
    long azAt = now[q + 2].at;
    MemorySegment aw = now[q + 3].memory;
    long awAt = now[q + 3].at;
    MemorySegment bx = then[q].memory;
    long bxAt = then[q].at;
    MemorySegment by = then[q + 1].memory;
    long byAt = then[q + 1].at;
    MemorySegment bz = then[q + 2].memory;
    long bzAt = then[q + 2].at;
    MemorySegment bw = then[q + 3].memory;
    long bwAt = then[q + 3].at;
    MemorySegment lag = lags.memory;
    long lagAt = lags.at;
    MemorySegment outX = target[0].memory;
    long outXAt = target[0].at;
    MemorySegment outY = target[1].memory;
    long outYAt = target[1].at;
    MemorySegment outZ = target[2].memory;
    long outZAt = target[2].at;
    MemorySegment outW = target[3].memory;
    long outWAt = target[3].at;
    for (int i = lerpSmallTurns(now, then, lags, rows, target); i < rows; i += LANES) {
      FloatVector nowX = FloatVector.fromMemorySegment(FLOATS, ax, axAt + 4L * i, LITTLE_ENDIAN);
      FloatVector thenX = FloatVector.fromMemorySegment(FLOATS, bx, bxAt + 4L * i, LITTLE_ENDIAN);
      FloatVector nowY = FloatVector.fromMemorySegment(FLOATS, ay, ayAt + 4L * i, LITTLE_ENDIAN);
      FloatVector thenY = FloatVector.fromMemorySegment(FLOATS, by, byAt + 4L * i, LITTLE_ENDIAN);
      FloatVector nowZ = FloatVector.fromMemorySegment(FLOATS, az, azAt + 4L * i, LITTLE_ENDIAN);
      FloatVector thenZ = FloatVector.fromMemorySegment(FLOATS, bz, bzAt + 4L * i, LITTLE_ENDIAN);
      FloatVector nowW = FloatVector.fromMemorySegment(FLOATS, aw, awAt + 4L * i, LITTLE_ENDIAN);
      FloatVector thenW = FloatVector.fromMemorySegment(FLOATS, bw, bwAt + 4L * i, LITTLE_ENDIAN);
      FloatVector dot =
          nowX.mul(thenX).add(nowY.mul(thenY)).add(nowZ.mul(thenZ)).add(nowW.mul(thenW));
      FloatVector t = FloatVector.fromMemorySegment(FLOATS, lag, lagAt + 4L * i, LITTLE_ENDIAN);
      FloatVector d = dot.abs();
      FloatVector centred = t.sub(0.5f);
      FloatVector a = d.mul(A3).add(A2).mul(d).add(A1).mul(d).add(A0);
      FloatVector k = a.mul(centred).mul(centred).add(d.mul(B2).add(B1).mul(d).add(B0));
      FloatVector paced = t.mul(centred).mul(t.sub(1f)).mul(k).add(t);
      FloatVector back = paced.blend(paced.neg(), dot.compare(VectorOperators.LT, 0f));
      FloatVector stay = FloatVector.broadcast(FLOATS, 1f).sub(paced);
      FloatVector x = nowX.mul(stay).add(thenX.mul(back));
      FloatVector y = nowY.mul(stay).add(thenY.mul(back));
      FloatVector z = nowZ.mul(stay).add(thenZ.mul(back));
      FloatVector w = nowW.mul(stay).add(thenW.mul(back)).add(NUDGE);
      FloatVector scale =
          FloatVector.broadcast(FLOATS, 1f)
              .div(x.mul(x).add(y.mul(y)).add(z.mul(z)).add(w.mul(w)).sqrt());
      x.mul(scale).intoMemorySegment(outX, outXAt + 4L * i, LITTLE_ENDIAN);
      y.mul(scale).intoMemorySegment(outY, outYAt + 4L * i, LITTLE_ENDIAN);
      z.mul(scale).intoMemorySegment(outZ, outZAt + 4L * i, LITTLE_ENDIAN);
      w.mul(scale).intoMemorySegment(outW, outWAt + 4L * i, LITTLE_ENDIAN);
    }
  }

  @Override
  void normalise(FloatSlice[] now, int rows, FloatSlice[] target) {
    int q = InstanceBuffer.ROTATION;
    MemorySegment ax = now[q].memory;
    long axAt = now[q].at;
    MemorySegment ay = now[q + 1].memory;
    long ayAt = now[q + 1].at;
    MemorySegment az = now[q + 2].memory;
    long azAt = now[q + 2].at;
    MemorySegment aw = now[q + 3].memory;
    long awAt = now[q + 3].at;
    MemorySegment outX = target[0].memory;
    long outXAt = target[0].at;
    MemorySegment outY = target[1].memory;
    long outYAt = target[1].at;
    MemorySegment outZ = target[2].memory;
    long outZAt = target[2].at;
    MemorySegment outW = target[3].memory;
    long outWAt = target[3].at;
    for (int i = 0; i < rows; i += LANES) {
      FloatVector x = FloatVector.fromMemorySegment(FLOATS, ax, axAt + 4L * i, LITTLE_ENDIAN);
      FloatVector y = FloatVector.fromMemorySegment(FLOATS, ay, ayAt + 4L * i, LITTLE_ENDIAN);
      FloatVector z = FloatVector.fromMemorySegment(FLOATS, az, azAt + 4L * i, LITTLE_ENDIAN);
      FloatVector w =
          FloatVector.fromMemorySegment(FLOATS, aw, awAt + 4L * i, LITTLE_ENDIAN).add(NUDGE);
      FloatVector scale =
          FloatVector.broadcast(FLOATS, 1f)
              .div(x.mul(x).add(y.mul(y)).add(z.mul(z)).add(w.mul(w)).sqrt());
      x.mul(scale).intoMemorySegment(outX, outXAt + 4L * i, LITTLE_ENDIAN);
      y.mul(scale).intoMemorySegment(outY, outYAt + 4L * i, LITTLE_ENDIAN);
      z.mul(scale).intoMemorySegment(outZ, outZAt + 4L * i, LITTLE_ENDIAN);
      w.mul(scale).intoMemorySegment(outW, outWAt + 4L * i, LITTLE_ENDIAN);
    }
  }
}
