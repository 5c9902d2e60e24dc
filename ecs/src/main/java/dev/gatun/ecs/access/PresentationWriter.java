package dev.gatun.ecs.access;

import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;

/** The host's way to write volatile components, and no others. */
public final class PresentationWriter implements EntityValues.Writer, ViewSource {
  private final Storage storage;
  private final Permit hostPermit;

  public PresentationWriter(Storage storage, Permit hostPermit) {
    this.storage = storage;
    this.hostPermit = hostPermit;
  }

  @Override
  public HeldViews views() {
    return hostPermit.views;
  }

  @Override
  public void setBits(long entity, Field field, long bits) {
    hostPermit.requireOpen();
    FieldSlot slot = storage.schema.slot(field);
    if (slot.component.home != ComponentSlot.Home.VOLATILE) {
      throw new IllegalArgumentException(
          "Presentation writes only volatile components, and "
              + field
              + " is part of the simulation. Change it by a command.");
    }
    storage.directory.locate(storage.store.live(), entity);
    storage.cells.writeVolatile(entity, slot, field.checkBits(bits));
  }
}
