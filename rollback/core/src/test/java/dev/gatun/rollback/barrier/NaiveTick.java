package dev.gatun.rollback.barrier;

import dev.gatun.rollback.barrier.ScriptedGame.Act;
import dev.gatun.rollback.barrier.ScriptedGame.Operation;
import dev.gatun.rollback.barrier.ScriptedGame.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The manual's table of operations, on plain objects: one tick of a {@link ScriptedGame}. */
final class NaiveTick {
  private static final class Buff {
    int until;
    List<Integer> items = new ArrayList<>();
    String name = "";
    int listReplacer = -1;
    int nameReplacer = -1;
    boolean lostReplacement;
  }

  private static final class Unit {
    final int number;
    int hits;
    @Nullable Unit child;
    final List<Unit> kin = new ArrayList<>();
    @Nullable Buff buff;
    boolean lostBuff;
    boolean doomed;

    Unit(int number, @Nullable Buff buff) {
      this.number = number;
      this.buff = buff;
    }

    void addBuff() {
      buff = buff == null ? new Buff() : buff;
    }

    void removeBuff() {
      lostBuff |= buff != null;
      buff = null;
    }
  }

  final List<String> lines = new ArrayList<>();

  /** Part of the message with which the tick must abort, if it must. */
  @Nullable String refusal;

  private final List<Unit> units = new ArrayList<>();
  private final List<Runnable> itemChanges = new ArrayList<>();
  private int messages;

  NaiveTick(List<Act> acts) {
    Buff first = new Buff();
    first.until = 1;
    first.items.addAll(List.of(7, 8, 7));
    first.name = "old";
    units.addAll(List.of(new Unit(0, first), new Unit(1, null)));
    for (int player = 0; player < acts.size(); player++) {
      if (acts.get(player).equals(new Act(Operation.WRITE, Target.BUFFED))) {
        first.until = 20 + player;
      } else if (acts.get(player).equals(new Act(Operation.WRITE_LIST, Target.BUFFED))) {
        first.items.add(20 + player);
      }
    }
    for (int player = 0; player < acts.size(); player++) {
      apply(player, acts.get(player));
    }
    units.removeIf(unit -> unit.doomed);
    itemChanges.forEach(Runnable::run);
    units.forEach(this::describe);
    lines.add("messages " + messages);
  }

  private void apply(int player, Act act) {
    int value = 10 + player;
    int row = List.of(0, 0, 1, 2, 3, 3).get(player);
    Unit unit =
        switch (act.target()) {
          case BUFFED -> units.get(0);
          case PLAIN -> units.get(1);
          case DEAD -> new Unit(2, new Buff()); // Nobody will look at it again.
        };
    switch (act.operation()) {
      case SPAWN -> {
        Unit child = new Unit(value, new Buff());
        units.add(child);
        changeItems(child, items -> items.add(value));
        unit.child = child;
        unit.kin.add(child);
      }
      case DESTROY -> unit.doomed = true;
      case DESTROY_ALL -> units.forEach(each -> each.doomed |= each.buff != null);
      case ADD -> unit.addBuff();
      case ADD_ALL -> units.forEach(Unit::addBuff);
      case REMOVE -> unit.removeBuff();
      case REMOVE_ALL -> units.forEach(Unit::removeBuff);
      case SET -> write(unit, buff -> buff.until = value);
      case REPLACE_LIST -> write(unit, buff -> replace(buff, row, List.of(7)));
      case CLEAR_LIST -> write(unit, buff -> replace(buff, row, List.of()));
      case REPLACE_TEXT ->
          write(
              unit,
              buff -> {
                String name = player % 2 == 0 ? "even" : "odd";
                buff.lostReplacement |=
                    isAnother(buff.nameReplacer, row) && !name.equals(buff.name);
                buff.name = name;
                buff.nameReplacer = row;
              });
      case ADD_ITEM -> changeItems(unit, items -> items.add(player == 0 ? 7 : value));
      case REMOVE_ITEM -> changeItems(unit, items -> items.remove(Integer.valueOf(7)));
      case SEND -> {
        unit.hits += value;
        messages += units.contains(unit) ? 1 : 0;
      }
      case EMIT -> lines.add("flash " + value + " " + units.contains(unit));
      case NOTHING, WRITE, WRITE_LIST -> {}
    }
  }

  private static void replace(Buff buff, int row, List<Integer> items) {
    buff.lostReplacement |=
        isAnother(buff.listReplacer, row) && !(items.isEmpty() && buff.items.isEmpty());
    buff.items = new ArrayList<>(items);
    buff.listReplacer = row;
  }

  private static boolean isAnother(int replacer, int row) {
    return replacer >= 0 && replacer != row;
  }

  private void changeItems(Unit unit, Consumer<List<Integer>> change) {
    itemChanges.add(
        () -> {
          if (units.contains(unit)) {
            write(unit, buff -> change.accept(buff.items));
          }
        });
  }

  private void write(Unit unit, Consumer<Buff> change) {
    if (unit.buff != null) {
      change.accept(unit.buff);
    } else if (!unit.lostBuff) {
      refusal = "has no Buff";
    }
  }

  private void describe(Unit unit) {
    String line =
        unit.number
            + " hit "
            + unit.hits
            + (unit.child != null && !unit.child.doomed ? " child " + unit.child.number : "");
    for (Unit relative : unit.kin) {
      line += " kin " + (relative.doomed ? -1 : relative.number);
    }
    Buff buff = unit.buff;
    if (buff != null) {
      line += " until " + buff.until + buff.items + buff.name;
      if (refusal == null && buff.lostReplacement) {
        refusal = "was replaced twice";
      }
    }
    lines.add(line);
  }
}
