package dev.gatun.ecs.view;

import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Values;

/**
 * What all generated views of lists can do. One is part of its record's view, is valid as long as
 * that, and belongs to its thread. Through an outbox, items can only be added or cleared.
 */
public abstract class ListCursor {
  private final Cursor owner;
  private final ListField field;

  /** The list {@code field} of whatever {@code owner} points at. */
  protected ListCursor(Cursor owner, ListField field) {
    this.owner = owner;
    this.field = field;
  }

  /** The number of items. */
  public final int size() {
    return read().size();
  }

  /** Whether there are no items. */
  public final boolean isEmpty() {
    return size() == 0;
  }

  /** Removes one item, and moves the later ones up. */
  public final void remove(int index) {
    write().remove(index);
  }

  /** Keeps only the first {@code size} items. */
  public final void truncate(int size) {
    write().truncate(size);
  }

  /** Removes every item. */
  public final void clear() {
    owner.clear(field);
  }

  /** Appends an item of zeros, and returns a writer for it. */
  public final Values.Writer add() {
    return owner.add(field);
  }

  /** The untyped list, to be read. */
  public final ListView read() {
    return owner.read(field);
  }

  /** The untyped list, to be changed. */
  public final ListView.Writable write() {
    return owner.write(field);
  }
}
