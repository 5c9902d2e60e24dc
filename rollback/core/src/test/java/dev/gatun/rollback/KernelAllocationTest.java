package dev.gatun.rollback;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A vector operation that the processor lacks runs as Java code, which allocates. */
class KernelAllocationTest {
  record Mixed(float f, double d, @Fixed int narrow, @Fixed long wide) {}

  @Test
  void compiledVectorKernelsAndTheirChecksAllocateNothing(@TempDir Path folder) throws Exception {
    assertThat(ChildJvm.run(folder, Program.class, "-Xbatch", "--add-modules=jdk.incubator.vector"))
        .endsWith("allocated 0 bytes");
  }

  static final class Program {
    private static final Component<Mixed> TYPE = Component.of(Mixed.class);
    private static final FloatField F = TYPE.floatField("f");
    private static final DoubleField D = TYPE.doubleField("d");
    private static final Q16Field NARROW = TYPE.q16Field("narrow");
    private static final Q32Field WIDE = TYPE.q32Field("wide");

    public static void main(String[] arguments) {
      try (World world = World.builder().components(TYPE).build()) {
        world.edit(editor -> editor.spawn(Archetype.of(TYPE), 101, (chunk, _) -> measure(chunk)));
      }
    }

    private static void measure(Chunk chunk) {
      var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
      long bytes = -1;
      for (int round = 0; round < 100 && bytes != 0; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 1000; i++) {
          runKernels(chunk);
        }
        bytes = threads.getCurrentThreadAllocatedBytes() - before;
      }
      System.out.print("allocated " + bytes + " bytes");
    }

    private static void runKernels(Chunk chunk) {
      chunk.write(F).add(chunk.read(F));
      chunk.write(F).copy(chunk.read(F));
      chunk.write(D).add(chunk.read(D));
      chunk.write(D).copy(chunk.read(D));
      chunk.write(NARROW).add(chunk.read(NARROW));
      chunk.write(WIDE).add(chunk.read(WIDE));
    }
  }
}
