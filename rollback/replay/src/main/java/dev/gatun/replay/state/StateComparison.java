package dev.gatun.replay.state;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.baked.BakedField;
import dev.gatun.ecs.baked.BakedType;
import dev.gatun.replay.Difference;
import dev.gatun.replay.state.SavedWorld.SavedTable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the first difference between two states of one schema: values first, bookkeeping last. */
public final class StateComparison {
  private final SavedWorld a;
  private final SavedWorld b;
  private @Nullable Difference found;

  private StateComparison(SavedWorld a, SavedWorld b) {
    this.a = a;
    this.b = b;
  }

  public static @Nullable Difference first(SavedWorld a, SavedWorld b) {
    StateComparison comparison = new StateComparison(a, b);
    comparison.compare();
    return comparison.found;
  }

  private void compare() {
    note("the tick", a.tick, b.tick);
    for (int index = 0;
        index < Math.max(a.handles.length, b.handles.length) && found == null;
        index++) {
      compareSlot(index);
    }
    for (int i = 0; i < a.singletons.size(); i++) {
      SavedRows ours = a.singletons.get(i);
      compareRow(Entity.NONE, ours.type().name(), ours, 0, b.singletons.get(i), 0);
    }
    for (int i = 0; i < a.grids.size(); i++) {
      compareGrid(a.grids.get(i), b.grids.get(i));
    }
    // Equal outside states may save unequal bytes.
    if (a.hash != b.hash) {
      a.outside.forEach(
          (state, bytes) ->
              compareOutside(state, bytes, Objects.requireNonNull(b.outside.get(state))));
    }
    for (int i = 0; i < a.tables.size() && found == null; i++) {
      SavedTable table = a.tables.get(i);
      compareHandles(
          "the rows of " + table.name(),
          table.entities(),
          b.tableOf(table.entities()[0]).entities());
    }
    for (int i = 0; i < a.changes.size(); i++) {
      compareChanges(a.changes.get(i), b.changes.get(i));
    }
    compareHandles("the free list", a.free, b.free);
    note("the number of slots", a.handles.length, b.handles.length);
    note("the count of spawns", Arrays.toString(a.spawnCounts), Arrays.toString(b.spawnCounts));
    note("the hash", Long.toHexString(a.hash), Long.toHexString(b.hash));
  }

  private void compareSlot(int index) {
    long entity = index < a.handles.length ? a.handles[index] : Entity.NONE;
    long other = index < b.handles.length ? b.handles[index] : Entity.NONE;
    if (entity != other) {
      note(
          entity == Entity.NONE ? other : entity,
          "its slot",
          occupant(a, entity),
          occupant(b, other));
    }
    if (found != null || entity == Entity.NONE) {
      return;
    }
    SavedTable ours = a.tableOf(entity);
    SavedTable theirs = b.tableOf(entity);
    note(entity, "its archetype", ours.name(), theirs.name());
    if (found != null) {
      return;
    }
    compareComponents(entity, ours.components(), theirs.components());
    compareComponents(entity, a.cold, b.cold);
    if (a.networkIds[index] != b.networkIds[index]) {
      note(
          entity, "its network id", networkId(a.networkIds[index]), networkId(b.networkIds[index]));
    }
  }

  private static String occupant(SavedWorld world, long entity) {
    return entity == Entity.NONE
        ? "free"
        : "held by " + Entity.toString(entity) + " " + world.tableOf(entity).name();
  }

  private static String networkId(long id) {
    return "spawn "
        + NetworkId.sequence(id)
        + " of player "
        + NetworkId.player(id)
        + " in tick "
        + NetworkId.tick(id);
  }

  private void compareComponents(long entity, List<SavedRows> ours, List<SavedRows> theirs) {
    for (int i = 0; i < ours.size(); i++) {
      int row = a.row(ours.get(i), entity);
      int otherRow = b.row(theirs.get(i), entity);
      if (row >= 0 && otherRow >= 0) {
        compareRow(entity, ours.get(i).type().name(), ours.get(i), row, theirs.get(i), otherRow);
      } else {
        note(entity, ours.get(i).type().name(), presence(row), presence(otherRow));
      }
    }
  }

  private static String presence(int row) {
    return row < 0 ? "absent" : "present";
  }

  private void compareRow(
      long entity, String subject, SavedRows ours, int row, SavedRows theirs, int otherRow) {
    for (int i = 0; i < ours.columns().size() && found == null; i++) {
      SavedColumn x = ours.columns().get(i);
      SavedColumn y = theirs.columns().get(i);
      if (x.field.kind() == BakedField.Kind.TEXT) {
        note(
            entity, subject, x.field.name(), '"' + x.text(row) + '"', '"' + y.text(otherRow) + '"');
      } else if (x.field.grows()) {
        compareLists(entity, subject, x, row, y, otherRow);
      } else if (x.bits(row) != y.bits(otherRow)) {
        noteBits(entity, subject, x.field.name(), x.field, x.bits(row), y.bits(otherRow));
      }
    }
  }

  private void compareLists(
      long entity, String subject, SavedColumn x, int row, SavedColumn y, int otherRow) {
    String name = x.field.name();
    for (int index = 0; index < Math.min(x.size(row), y.size(otherRow)); index++) {
      for (int part = 0; part < x.field.items().size(); part++) {
        long ours = x.item(row, index, part);
        long theirs = y.item(otherRow, index, part);
        if (ours != theirs) {
          BakedField item = x.field.items().get(part);
          String within = item.name().substring(Math.min(name.length(), item.name().length()));
          noteBits(entity, subject, name + "[" + index + "]" + within, item, ours, theirs);
          return;
        }
      }
    }
    note(entity, subject, name, "of size " + x.size(row), "of size " + y.size(otherRow));
  }

  private void compareGrid(SavedWorld.SavedGrid ours, SavedWorld.SavedGrid theirs) {
    String name = ours.cells().type().name();
    note(name, ours.width() + " by " + ours.height(), theirs.width() + " by " + theirs.height());
    for (int i = 0; i < ours.cells().columns().size(); i++) {
      SavedColumn x = ours.cells().columns().get(i);
      SavedColumn y = theirs.cells().columns().get(i);
      for (int cell = 0; cell < ours.width() * ours.height() && found == null; cell++) {
        if (x.bits(cell) != y.bits(cell)) {
          String field =
              x.field.name() + "(" + cell % ours.width() + ", " + cell / ours.width() + ")";
          noteBits(Entity.NONE, name, field, x.field, x.bits(cell), y.bits(cell));
        }
      }
    }
  }

  private void compareOutside(BakedType state, ByteBuffer ours, ByteBuffer theirs) {
    int at = ours.mismatch(theirs);
    if (at >= 0) {
      note(Entity.NONE, state.name(), "bytes[" + at + "]", byteAt(ours, at), byteAt(theirs, at));
    }
  }

  private static String byteAt(ByteBuffer bytes, int at) {
    return at < bytes.limit() ? "0x" + HexFormat.of().toHexDigits(bytes.get(at)) : "past the end";
  }

  private void compareChanges(SavedWorld.SavedChanges ours, SavedWorld.SavedChanges theirs) {
    String name = ours.removed().type().name();
    compareHandles("the added " + name, ours.added(), theirs.added());
    compareHandles("the changed " + name, ours.changed(), theirs.changed());
    compareHandles("the removed " + name, ours.removed().entities(), theirs.removed().entities());
    long[] removed = ours.removed().entities();
    for (int row = 0; row < removed.length; row++) {
      compareRow(removed[row], "the removed " + name, ours.removed(), row, theirs.removed(), row);
    }
  }

  private void compareHandles(String subject, long[] ours, long[] theirs) {
    int at = Arrays.mismatch(ours, theirs);
    if (at >= 0) {
      note(
          "entry " + at + " of " + subject,
          at < ours.length ? Entity.toString(ours[at]) : "absent",
          at < theirs.length ? Entity.toString(theirs[at]) : "absent");
    }
  }

  private void noteBits(
      long entity, String subject, String name, BakedField field, long ours, long theirs) {
    note(entity, subject, name, field.format(ours, a.numbers), field.format(theirs, b.numbers));
  }

  private void note(String subject, Object ours, Object theirs) {
    note(Entity.NONE, subject, ours, theirs);
  }

  private void note(long entity, String subject, Object ours, Object theirs) {
    note(entity, subject, "", ours, theirs);
  }

  private void note(long entity, String subject, String field, Object ours, Object theirs) {
    if (found == null && !ours.equals(theirs)) {
      found =
          new Difference(a.tick, null, entity, subject, field, ours.toString(), theirs.toString());
    }
  }
}
