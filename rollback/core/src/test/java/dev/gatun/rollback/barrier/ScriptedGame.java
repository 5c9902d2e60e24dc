package dev.gatun.rollback.barrier;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.schema.Values;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A game in which each player's command names one operation and its target. Players 0 and 1 act
 * from the first row of one chunk system and player 2 from its last, player 3 from a second chunk
 * system, and players 4 and 5 from an exclusive one. So operations take effect in the order of the
 * players.
 */
@SuppressWarnings("ArrayRecordComponent")
final class ScriptedGame implements Game {
  enum Operation {
    NOTHING,
    SPAWN,
    DESTROY,
    DESTROY_ALL,
    ADD,
    ADD_ALL,
    REMOVE,
    REMOVE_ALL,
    SET,
    REPLACE_LIST,
    CLEAR_LIST,
    REPLACE_TEXT,
    ADD_ITEM,
    REMOVE_ITEM,
    SEND,
    EMIT,
    WRITE,
    WRITE_LIST
  }

  /** The unit of each target has the number of its ordinal. */
  enum Target {
    BUFFED,
    PLAIN,
    DEAD
  }

  record Act(Operation operation, Target target) {}

  record Actor(int place) {}

  record Unit(int number, int hits, @Handle long child, @Handle long[] kin) {}

  record Buff(int until, int[] items, String name) {}

  record Tally(int hits) {}

  record Hit(int damage) {}

  record Flash() {}

  static final int PLAYERS = 6;

  /** Enough runs for a selective rerun to keep most, and for each thread to get some. */
  private static final int ACTORS = 8 * 1024;

  private static final CommandType<Act> ACT = CommandType.of(Act.class);
  private static final EnumField<Operation> OPERATION = ACT.enumField("operation", Operation.class);
  private static final EnumField<Target> TARGET = ACT.enumField("target", Target.class);
  private static final Component<Actor> ACTOR = Component.of(Actor.class);
  private static final IntField PLACE = ACTOR.intField("place");
  private static final Component<Unit> UNIT = Component.of(Unit.class);
  private static final IntField NUMBER = UNIT.intField("number");
  private static final IntField HITS = UNIT.intField("hits");
  private static final EntityField CHILD = UNIT.entityField("child");
  private static final ListField KIN = UNIT.listField("kin");
  private static final EntityField RELATIVE = UNIT.entityField("kin");
  private static final Query UNITS = Query.all(UNIT);
  private static final Component<Tally> TALLY = Component.singleton(Tally.class);
  private static final IntField ALL_HITS = TALLY.intField("hits");
  private static final MessageType<Hit> HIT = MessageType.of(Hit.class);
  private static final IntField DAMAGE = HIT.intField("damage");
  private static final EventType<Flash> FLASH = EventType.of(Flash.class);

  private final Component<Buff> buff;
  private final IntField until;
  private final ListField items;
  private final IntField item;
  private final TextField name;
  private final Archetype buffed;
  private final Query allBuffed;
  private final long[] targets = new long[Target.values().length];

  ScriptedGame(Tier tier) {
    buff = Component.of(Buff.class, tier);
    until = buff.intField("until");
    items = buff.listField("items");
    item = buff.intField("items");
    name = buff.textField("name");
    buffed = Archetype.of(UNIT, buff);
    allBuffed = Query.all(UNIT, buff);
  }

  static Command command(Act act) {
    Command command = new Command(ACT);
    command.set(OPERATION, act.operation()).set(TARGET, act.target());
    return command;
  }

  @Override
  public void define(Rules rules) {
    rules
        .commands(ACT)
        .setUp(this::setUp)
        .systems(
            SystemSpec.named("write").writes(buff).exclusive(this::write),
            SystemSpec.named("one")
                .reads(ACTOR)
                .sends(HIT)
                .perChunk(
                    (chunk, tick) -> {
                      issueFrom(chunk, tick, 0, 0);
                      issueFrom(chunk, tick, 0, 1);
                      issueFrom(chunk, tick, ACTORS - 1, 2);
                    }),
            SystemSpec.named("two")
                .reads(ACTOR)
                .sends(HIT)
                .perChunk((chunk, tick) -> issueFrom(chunk, tick, ACTORS / 2, 3)),
            SystemSpec.named("three")
                .sends(HIT)
                .exclusive(
                    (_, tick) -> {
                      issue(tick.outbox(), tick, 4);
                      issue(tick.outbox(), tick, 5);
                    }),
            SystemSpec.named("suffer").receives(HIT).writes(UNIT).perChunk(this::suffer),
            SystemSpec.named("tally")
                .receives(HIT)
                .writes(TALLY)
                .exclusive((world, tick) -> world.set(ALL_HITS, tick.inbox(HIT).size())));
  }

  private void setUp(WorldEditor world) {
    world.spawn(
        Archetype.of(ACTOR),
        ACTORS,
        (chunk, before) ->
            IntStream.range(0, chunk.size()).forEach(row -> chunk.set(row, PLACE, before + row)));
    for (int number = 0; number < targets.length; number++) {
      targets[number] = world.spawn(number == 1 ? Archetype.of(UNIT) : buffed);
      world.set(targets[number], NUMBER, number);
    }
    world.set(targets[0], until, 1);
    world.write(targets[0], name).set("old");
    for (int value : new int[] {7, 8, 7}) {
      world.write(targets[0], items).add().set(item, value);
    }
    world.destroy(targets[2]);
  }

  @SuppressWarnings("EnumOrdinal")
  private long targetOf(Tick tick, int player) {
    return targets[tick.command(player).get(TARGET).ordinal()];
  }

  private void write(LiveWorld world, Tick tick) {
    for (int player = 0; player < PLAYERS; player++) {
      long target = targetOf(tick, player);
      if (world.isAlive(target) && world.has(target, buff)) {
        switch (tick.command(player).get(OPERATION)) {
          case WRITE -> world.set(target, until, 20 + player);
          case WRITE_LIST -> world.write(target, items).add().set(item, 20 + player);
          default -> {}
        }
      }
    }
  }

  private void issueFrom(SystemChunk chunk, Tick tick, int place, int player) {
    int row = place - chunk.get(0, PLACE);
    if (row >= 0 && row < chunk.size()) {
      issue(chunk.outbox(row), tick, player);
    }
  }

  private void issue(Outbox outbox, Tick tick, int player) {
    long target = targetOf(tick, player);
    int value = 10 + player;
    switch (tick.command(player).get(OPERATION)) {
      case SPAWN -> {
        Values.Writer relative = outbox.add(target, KIN);
        long child = outbox.spawn(buffed);
        relative.set(RELATIVE, child);
        outbox.set(child, NUMBER, value);
        outbox.add(child, items).set(item, value);
        outbox.set(target, CHILD, child);
      }
      case DESTROY -> outbox.destroy(target);
      case DESTROY_ALL -> outbox.destroyAll(allBuffed);
      case ADD -> outbox.add(target, buff);
      case ADD_ALL -> outbox.addAll(UNITS, buff);
      case REMOVE -> outbox.remove(target, buff);
      case REMOVE_ALL -> outbox.removeAll(UNITS, buff);
      case SET -> outbox.set(target, until, value);
      case REPLACE_LIST -> outbox.replace(target, items).add().set(item, 7);
      case CLEAR_LIST -> outbox.replace(target, items);
      case REPLACE_TEXT -> outbox.replace(target, name).set(player % 2 == 0 ? "even" : "odd");
      case ADD_ITEM -> outbox.add(target, items).set(item, player == 0 ? 7 : value);
      case REMOVE_ITEM -> outbox.remove(target, items).set(item, 7);
      case SEND -> outbox.send(HIT, target).set(DAMAGE, value);
      case EMIT -> outbox.emit(FLASH, Entity.NONE, target).set(EventType.TAG, value);
      case NOTHING, WRITE, WRITE_LIST -> {}
    }
  }

  private void suffer(SystemChunk chunk, Tick tick) {
    Inbox.OfChunk hits = chunk.inbox(HIT);
    for (int i = 0; i < hits.size(); i++) {
      chunk.set(hits.row(i), HITS, chunk.get(hits.row(i), HITS) + hits.get(i, DAMAGE));
    }
  }

  /** The result of a tick, in the words of {@link NaiveTick}. */
  List<String> describe(WorldView world, TickLog.Emitted events) {
    List<String> lines = new ArrayList<>();
    world.forEach(
        UNITS,
        unit -> {
          long child = world.get(unit, CHILD);
          String line =
              world.get(unit, NUMBER)
                  + " hit "
                  + world.get(unit, HITS)
                  + (world.isAlive(child) ? " child " + world.get(child, NUMBER) : "");
          ListView kin = world.read(unit, KIN);
          for (int i = 0; i < kin.size(); i++) {
            long relative = kin.get(i, RELATIVE);
            line += " kin " + (world.isAlive(relative) ? world.get(relative, NUMBER) : -1);
          }
          if (world.has(unit, buff)) {
            ListView list = world.read(unit, items);
            line +=
                " until "
                    + world.get(unit, until)
                    + IntStream.range(0, list.size()).mapToObj(i -> list.get(i, item)).toList()
                    + world.read(unit, name);
          }
          lines.add(line);
        });
    for (int i = 0; i < events.size(); i++) {
      if (events.type(i) == FLASH) {
        lines.add("flash " + events.bits(i, EventType.TAG) + " " + (events.targetOrigin(i) != 0));
      }
    }
    lines.add("messages " + world.get(ALL_HITS));
    return lines;
  }
}
