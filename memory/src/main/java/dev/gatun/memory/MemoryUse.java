package dev.gatun.memory;

/**
 * The memory of one world. Immutable. Only the engine makes one, and a later release may add
 * components.
 *
 * @param worldBytes the live state: columns, entity directory and singletons
 * @param historyBytes the state that the tick began with, and all retained changes
 * @param reservedBytes all that counts against the memory budget: what was taken from the operating
 *     system, idle blocks included, and {@code heapBytes}
 * @param heapBytes the world's arrays on the heap: the change record, spatial grids, and the
 *     buffers and logs of ticks
 */
public record MemoryUse(long worldBytes, long historyBytes, long reservedBytes, long heapBytes) {}
