package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A digest of what each system wrote and issued in the latest tick. Where two runs of a tick
 * differ, the first system whose digests do is the cause. Both runs must have used as many threads.
 */
public final class SystemDigests {
  private final TickState tick;
  private final PageStore store;
  private final MemorySegment before;
  private final Map<String, Long> digests = new LinkedHashMap<>();
  private long digest;

  SystemDigests(TickState tick) {
    this.tick = tick;
    store = tick.storage.store;
    before = store.pool().takeScratch(Pages.BYTES);
  }

  /** By system name, in the order in which the systems ran. */
  public Map<String, Long> bySystem() {
    return new LinkedHashMap<>(digests);
  }

  void clear() {
    digests.clear();
  }

  /** Follows the system's stage, in which no other system wrote its components. */
  void add(SystemDeclaration system) {
    digest = 0;
    system.writes().stream()
        .distinct()
        .forEach(type -> tick.storage.schema.slot(type).forEachHashedPage(this::addPage));
    for (LaneOutbox outbox : tick.outboxes) {
      if (outbox.system.name().equals(system.name())) {
        addValues(outbox.operations.values);
        addValues(outbox.replacements);
        addValues(outbox.payloads);
        outbox.objects.stream()
            .filter(each -> each instanceof Blueprint || each instanceof Query)
            .forEach(each -> digest = SplitMix.key(digest, each.toString()));
        for (SourceOrderedList messages : outbox.messages) {
          addValues(messages.values);
        }
      }
    }
    digests.put(system.name(), digest);
  }

  /** The difference from the base, so that a page which was marked but not changed adds nothing. */
  private void addPage(int page) {
    if (store.isMarked(page)) {
      long address = Pages.address(page);
      store.base().copy(page, before, 0);
      long now =
          tick.storage.kernels.pageSum(store.live().slab(address), store.live().offset(address));
      digest += (now - tick.storage.kernels.pageSum(before, 0)) * (store.key(page) | 1);
    }
  }

  private void addValues(LongList values) {
    for (int i = 0; i < values.size(); i++) {
      long value = values.get(i);
      digest =
          SplitMix.key(
              digest, Entity.isProvisional(value) ? Provisional.withoutAttempt(value) : value);
    }
  }
}
