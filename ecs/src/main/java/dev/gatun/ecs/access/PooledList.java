package dev.gatun.ecs.access;

import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.ListDrafts;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.PooledLists;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageReader;

/** A reused view of one list in the pool, and of its holder's draft of it if there is one. */
final class PooledList extends ItemList {
  /** Not 0, which is where a value reads that was never written. */
  static final long OWNED = -1;

  private final Storage storage;
  private final ListViews views;
  private final FieldSlot slot;
  private final boolean hasFloats;
  private PageReader state;
  private long entity;

  /** Where the place of a removed list is, or {@link #OWNED}. */
  private long placeAddress;

  private boolean writable;
  private long turn = -1;

  // What was found at this version.
  private long version;
  private long place;
  private int draft;

  PooledList(Storage storage, ListViews views, FieldSlot slot) {
    super(views.itemWriters);
    this.storage = storage;
    this.views = views;
    this.slot = slot;
    hasFloats = ((GrowingField) slot.field).itemFields().stream().anyMatch(storage.nans::covers);
    state = storage.store.live();
  }

  PooledList bind(PageReader state, long entity, long placeAddress, boolean writable) {
    this.state = state;
    this.entity = entity;
    this.placeAddress = placeAddress;
    this.writable = writable;
    turn = views.turn;
    version = -1;
    endNewest();
    size();
    return this;
  }

  void unbind() {
    turn = -1;
  }

  @Override
  public GrowingField field() {
    return (GrowingField) slot.field;
  }

  @Override
  protected long owner() {
    return entity;
  }

  @Override
  public int size() {
    if (turn != views.turn) {
      throw new IllegalStateException(
          "A view of "
              + slot.field
              + " was kept past its call, or past "
              + MAX_HELD
              + " later views of that field. Ask for it again.");
    }
    if (version != storage.lists.version() + views.drafts.version()) {
      find();
    }
    return draft == ListDrafts.NONE ? PooledLists.size(place) : views.drafts.size(draft);
  }

  private void find() {
    place =
        placeAddress != OWNED
            ? state.read(placeAddress, Long.BYTES)
            : storage.lists.place(state, entity, slot);
    draft =
        placeAddress == OWNED && state == storage.store.live()
            ? views.drafts.find(entity, slot)
            : ListDrafts.NONE;
    version = storage.lists.version() + views.drafts.version();
  }

  @Override
  public long item(int index, int part) {
    return draft == ListDrafts.NONE
        ? storage.lists.item(state, slot, place, index, part)
        : views.drafts.item(draft, slot, place, index, part);
  }

  @Override
  protected void setItem(int index, int part, long bits) {
    openDraft();
    if (hasFloats && storage.nans.refuses(field().itemFields().get(part), bits)) {
      requireHeldNan(part);
    }
    views.drafts.setItem(draft, slot, place, index, part, bits);
  }

  /** Items move within a list, so a NaN anywhere in the pool's version of it excuses this one. */
  private void requireHeldNan(int part) {
    Field item = field().itemFields().get(part);
    for (int index = 0; index < PooledLists.size(place); index++) {
      if (NanCheck.isNan(item, storage.lists.item(state, slot, place, index, part))) {
        return;
      }
    }
    throw NanCheck.refusal(item, entity);
  }

  @Override
  protected void resize(int size) {
    openDraft();
    views.drafts.resize(draft, slot, size);
  }

  private void openDraft() {
    int size = size();
    if (!writable) {
      throw new IllegalStateException(
          "This view of " + slot.field + " only reads. Ask for it with write.");
    }
    if (draft == ListDrafts.NONE) {
      draft = views.drafts.open(entity, slot, size);
      version = storage.lists.version() + views.drafts.version();
    }
  }
}
