package dev.gatun.replication.server;

import com.carrotsearch.hppc.ObjectLongHashMap;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.ServerEvent;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Tells the host of what could not be sent as it was: of each field or type of event at most once a
 * minute, since a game that does it once mostly does it on every tick.
 */
final class Warnings {
  private static final int QUIET_SECONDS = 60;

  final Consumer<ServerEvent> host;
  long clampedValues;

  private final long quietTicks;
  private final ObjectLongHashMap<Object> quietUntil = new ObjectLongHashMap<>();

  /** The least handle of each field that is to be named, so that threads do not show. */
  private final Map<Field, Long> clamped = new TreeMap<>(Comparator.comparing(Field::toString));

  Warnings(Consumer<ServerEvent> host, int ticksPerSecond) {
    this.host = host;
    quietTicks = (long) QUIET_SECONDS * ticksPerSecond;
  }

  /** Any thread may call this. */
  synchronized void clamped(Field field, long entity, long tick) {
    clampedValues++;
    if (tick >= quietUntil.get(field)) {
      clamped.merge(field, entity, Math::min);
    }
  }

  /** Follows a tick's encoding. */
  void tellClamped(long tick) {
    if (!clamped.isEmpty()) {
      clamped.forEach(
          (field, entity) -> {
            quietUntil.put(field, tick + quietTicks);
            host.accept(new ServerEvent.Clamped(tick, entity, field));
          });
      clamped.clear();
    }
  }

  void unaddressed(EventType<?> type, long tick) {
    if (tick >= quietUntil.get(type)) {
      quietUntil.put(type, tick + quietTicks);
      host.accept(new ServerEvent.Unaddressed(tick, type));
    }
  }
}
