package dev.gatun.ecs.items;

import static java.util.Objects.requireNonNull;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Values;
import org.jspecify.annotations.Nullable;

/** Fills the item that a list has just got. Each comes from a pool that many lists share. */
public final class ItemWriter implements Values.Writer {
  @Nullable ItemList list;

  @Override
  public void setBits(Field item, long bits) {
    requireNonNull(list).setInNewest(this, item, bits);
  }
}
