package dev.gatun.rollback.timeline;

import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.Schema;
import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.Pages;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** Shares out what a capture kept among the components. It is slow, and meant for profiling. */
public final class CapturedBytes {
  /** Stands for the directory, handles, the items of lists, change queries and outside state. */
  public static final String OTHER = "(entities, lists, outside state)";

  private CapturedBytes() {}

  public static Map<String, Long> byComponent(Delta delta, Schema schema) {
    BitSet changed = new BitSet();
    for (int i = 0; i < delta.size(); i++) {
      changed.set(delta.page(i));
    }
    Map<String, Long> bytes = new TreeMap<>();

    for (int id = 0; id < schema.componentCount(); id++) {
      ComponentSlot slot = schema.component(id);
      slot.forEachHashedPage(
          page -> {
            if (changed.get(page)) {
              bytes.merge(slot.component.name(), bytesOf(delta, page), Long::sum);
            }
          });
    }
    long other = delta.changedBytes() - bytes.values().stream().mapToLong(Long::longValue).sum();
    if (other > 0) {
      bytes.put(OTHER, other);
    }
    return bytes;
  }

  private static long bytesOf(Delta delta, int page) {
    if (delta.holdsWhole(page)) {
      return Pages.BYTES;
    }
    long bytes = 0;
    for (int offset = 0; offset < Pages.BYTES; offset += Integer.BYTES) {
      bytes += delta.word(Pages.address(page) + offset) == Delta.ABSENT ? 0 : Integer.BYTES;
    }
    return bytes;
  }
}
