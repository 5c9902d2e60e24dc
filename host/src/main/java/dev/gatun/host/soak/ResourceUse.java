package dev.gatun.host.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.Optional;

/**
 * What the process holds at one moment. A figure that this platform cannot give is {@link
 * #UNKNOWN}.
 *
 * @param heapBytes after a full collection
 * @param nativeBytes all that {@code malloc} has given out, to worlds, QUIC, physics and the JVM
 * @param handles open files and sockets
 */
public record ResourceUse(long heapBytes, long nativeBytes, long handles, long threads) {
  static final long UNKNOWN = -1;

  // glibc's struct mallinfo2 is ten size_t. These two are the bytes in use.
  private static final int FIELDS = 10;
  private static final int MAPPED_FIELD = 4;
  private static final int ALLOCATED_FIELD = 7;
  private static final Optional<MethodHandle> MALLINFO = findMallinfo();

  @SuppressWarnings("restricted")
  private static Optional<MethodHandle> findMallinfo() {
    Linker linker = Linker.nativeLinker();
    MemoryLayout[] fields =
        Collections.nCopies(FIELDS, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new);
    FunctionDescriptor signature = FunctionDescriptor.of(MemoryLayout.structLayout(fields));
    return linker.defaultLookup().find("mallinfo2").map(at -> linker.downcallHandle(at, signature));
  }

  static ResourceUse take() {
    ManagementFactory.getMemoryMXBean().gc();
    return new ResourceUse(
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
        MALLINFO.map(ResourceUse::mallocBytes).orElse(UNKNOWN),
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
            ? unix.getOpenFileDescriptorCount()
            : UNKNOWN,
        ManagementFactory.getThreadMXBean().getThreadCount());
  }

  private static long mallocBytes(MethodHandle mallinfo) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment info = (MemorySegment) mallinfo.invokeExact((SegmentAllocator) arena);
      return info.getAtIndex(ValueLayout.JAVA_LONG, MAPPED_FIELD)
          + info.getAtIndex(ValueLayout.JAVA_LONG, ALLOCATED_FIELD);
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
