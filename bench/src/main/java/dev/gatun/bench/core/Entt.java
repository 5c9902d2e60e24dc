package dev.gatun.bench.core;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.bench.NativeBaseline;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The same work in EnTT, by {@code entt_peer.cpp}. */
public class Entt extends Measured {
  /** The standard world, as a registry. */
  @State(Scope.Thread)
  public abstract static class Registry {
    private final NativeBaseline library =
        new NativeBaseline("libentt_peer.so", "bench/build-peers entt");
    final MethodHandle move =
        library.find("peer_move", FunctionDescriptor.ofVoid(ADDRESS, JAVA_FLOAT));
    final MethodHandle fill =
        library.find("peer_fill", FunctionDescriptor.ofVoid(ADDRESS, JAVA_FLOAT));
    final MethodHandle capture = library.find("peer_capture", FunctionDescriptor.ofVoid(ADDRESS));
    final MethodHandle rewind = library.find("peer_rewind", FunctionDescriptor.ofVoid(ADDRESS));
    final MemorySegment peer =
        (MemorySegment)
            library.call(
                "peer_create",
                FunctionDescriptor.of(ADDRESS, JAVA_INT, JAVA_INT),
                ENTITIES,
                HISTORY_TICKS);

    /** Where every entity should be by now. */
    abstract float position();

    @TearDown
    public void verify() {
      Object there =
          library.call(
              "peer_count_at",
              FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_FLOAT),
              peer,
              position());
      check(
          position() > 0 && there.equals(ENTITIES),
          "every entity at " + position() + ", not " + there);
      library.call("peer_destroy", FunctionDescriptor.ofVoid(ADDRESS), peer);
    }
  }

  public static class Moving extends Registry {
    float travelled;

    @Override
    float position() {
      return travelled;
    }
  }

  /** A registry whose every field has changed since its last capture. */
  public static class Changed extends Registry {
    private float captured;

    @Setup(Level.Invocation)
    public void change() throws Throwable {
      fill.invokeExact(peer, ++captured);
      capture.invokeExact(peer);
      fill.invokeExact(peer, -captured);
    }

    @Override
    float position() {
      return captured;
    }
  }

  @Benchmark
  public void iterate(Moving state) throws Throwable {
    state.move.invokeExact(state.peer, SECONDS);
    state.travelled += SECONDS;
  }

  @Benchmark
  public void rewind(Changed state) throws Throwable {
    state.rewind.invokeExact(state.peer);
  }
}
