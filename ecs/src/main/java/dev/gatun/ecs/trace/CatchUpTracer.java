package dev.gatun.ecs.trace;

import dev.gatun.ecs.access.Tracer;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.Pages;

/** Lets a view of the live state be used in the middle of a rerun, while pages lag. */
public class CatchUpTracer extends Tracer {
  final Storage storage;

  public CatchUpTracer(Storage storage) {
    this.storage = storage;
  }

  @Override
  public void read(long entity, FieldSlot field) {
    if (!storage.store.lagging().isEmpty()) {
      int location = storage.directory.find(storage.store.live(), entity);
      if (field.column(Directory.chunk(location)) != 0) {
        storage
            .store
            .lagging()
            .catchUp(Pages.page(EntityFields.address(field, location, field.bytes)));
      }
    }
  }

  @Override
  public void visit(QueryMatch match, boolean writable) {
    for (int i = 0; i < match.tableCount(); i++) {
      match.table(i).catchUpRows(0, match.table(i).size(storage.store.live()));
    }
  }

  @Override
  public void everything() {
    storage.store.lagging().catchUpPromised();
    storage.store.lagging().catchUpAll(false);
  }
}
