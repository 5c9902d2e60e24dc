package dev.gatun.ecs.access;

import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import java.util.function.IntConsumer;

/**
 * Is told what the holder of a permit is about to reach, before any check that could throw. It does
 * not hear of a chunk's own rows.
 */
public abstract class Tracer {
  /** Is told the index of each entity whose place among a relation's sources is read. */
  final IntConsumer sources = this::entity;

  /** Whether an entity lives, what it has, or its network id. Only the index counts. */
  public void entity(long entity) {}

  /** A field of an entity. */
  public abstract void read(long entity, FieldSlot field);

  /** Any field of the row at this location, to be written. */
  public void write(int location) {}

  /** A singleton's field. */
  public void singleton(FieldSlot field) {}

  /** The cell of a grid at this address. */
  public void cell(long address) {}

  /** The cells of a spatial grid within these bounds. */
  public void search(int grid, long left, long top, long right, long bottom) {}

  /** The chunks of a query. */
  public abstract void visit(QueryMatch match, boolean writable);

  /** Any value of any entity. */
  public abstract void everything();

  /** A count or a list of entities, or a write that lands outside the chunk's own columns. */
  public void untraced() {}
}
