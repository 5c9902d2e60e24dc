package dev.gatun.replication;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.TeamNumber;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A game that uses every declaration, and changes at random in every way that replication must
 * follow. It pushes what it writes, so it runs under any detection.
 */
final class Fair implements Game {
  enum Mood {
    CALM,
    CROSS,
    GLAD
  }

  record Spot(float x, float y) {
    static final Component<Spot> TYPE = Component.of(Spot.class);
    static final FloatField X = TYPE.floatField("x");
    static final FloatField Y = TYPE.floatField("y");
  }

  record Pace(float x, float y) {
    static final Component<Pace> TYPE = Component.of(Pace.class);
    static final FloatField X = TYPE.floatField("x");
    static final FloatField Y = TYPE.floatField("y");
  }

  record Side(@PlayerNumber int player, @TeamNumber byte team, int hiddenFrom) {
    static final Component<Side> TYPE = Component.of(Side.class);
    static final PlayerField PLAYER = TYPE.playerField("player");
    static final IntField TEAM = TYPE.intField("team");
    static final IntField HIDDEN_FROM = TYPE.intField("hiddenFrom");
  }

  record Step(float x, @Handle long toward) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Life(
      short health,
      Mood mood,
      boolean awake,
      long plan,
      double secret,
      @Handle long friend,
      String name,
      Step[] path,
      int unsent) {
    static final Component<Life> TYPE = Component.of(Life.class);
    static final IntField HEALTH = TYPE.intField("health");
    static final EnumField<Mood> MOOD = TYPE.enumField("mood", Mood.class);
    static final BooleanField AWAKE = TYPE.booleanField("awake");
    static final LongField PLAN = TYPE.longField("plan");
    static final DoubleField SECRET = TYPE.doubleField("secret");
    static final EntityField FRIEND = TYPE.entityField("friend");
    static final TextField NAME = TYPE.textField("name");
    static final ListField PATH = TYPE.listField("path");
    static final FloatField PATH_X = TYPE.floatField("path.x");
    static final EntityField PATH_TOWARD = TYPE.entityField("path.toward");
    static final IntField UNSENT = TYPE.intField("unsent");
  }

  record Hero() {
    static final Component<Hero> TYPE = Component.of(Hero.class);
  }

  record Famous() {
    static final Component<Famous> TYPE = Component.of(Famous.class);
  }

  record Ghost() {
    static final Component<Ghost> TYPE = Component.of(Ghost.class);
  }

  record Shield(int strength) {
    static final Component<Shield> TYPE = Component.of(Shield.class);
    static final IntField STRENGTH = TYPE.intField("strength");
  }

  record Curse(byte depth) {
    static final Component<Curse> TYPE = Component.of(Curse.class, Tier.COLD);
    static final IntField DEPTH = TYPE.intField("depth");
  }

  record Item(@Handle long bearer, int wear, int price) {
    static final Component<Item> TYPE = Component.of(Item.class);
    static final EntityField BEARER = TYPE.entityField("bearer");
    static final IntField WEAR = TYPE.intField("wear");
    static final IntField PRICE = TYPE.intField("price");
  }

  record Quest(@PlayerNumber int player, int stage) {
    static final Component<Quest> TYPE = Component.of(Quest.class);
    static final PlayerField PLAYER = TYPE.playerField("player");
    static final IntField STAGE = TYPE.intField("stage");
  }

  record Score(int points, String motto, @Handle long champion) {
    static final Component<Score> TYPE = Component.singleton(Score.class);
    static final IntField POINTS = TYPE.intField("points");
    static final TextField MOTTO = TYPE.textField("motto");
    static final EntityField CHAMPION = TYPE.entityField("champion");
  }

  record Shout(int loudness) {
    static final EventType<Shout> TYPE = EventType.of(Shout.class);
    static final IntField LOUDNESS = TYPE.intField("loudness");
  }

  record Signal() {
    static final EventType<Signal> TYPE = EventType.of(Signal.class);
  }

  record Whisper() {
    static final EventType<Whisper> TYPE = EventType.of(Whisper.class);
  }

  static final int SIDE = 256;
  static final int TICKS_PER_SECOND = 50;
  static final Archetype WALKER = Archetype.of(Spot.TYPE, Pace.TYPE, Side.TYPE, Life.TYPE);

  private static final FieldGroup[] GROUPS = {
    FieldGroup.of(Spot.TYPE).quantised(0, SIDE, 1 / 32.0).asMotion(0.25, Duration.ofSeconds(1)),
    FieldGroup.of(Life.HEALTH, Life.MOOD, Life.AWAKE).quantised(Life.HEALTH, 0, 1000, 10),
    FieldGroup.of(Life.PLAN, Life.FRIEND).to(Audience.TEAM),
    FieldGroup.of(Life.SECRET).to(Audience.OWNER),
    FieldGroup.of(Life.NAME, Life.PATH).quantised(Life.PATH_X, -1, 1, 0.01),
    FieldGroup.of(Shield.TYPE).to(Audience.TEAM),
    FieldGroup.of(Curse.TYPE)
  };

  static final EntityKind GHOSTS =
      EntityKind.named("ghost", Query.all(Ghost.TYPE, Spot.TYPE)).at(Spot.X, Spot.Y);
  static final EntityKind HEROES =
      living("hero", Query.all(Hero.TYPE, Spot.TYPE, Side.TYPE, Life.TYPE))
          .at(Spot.X, Spot.Y)
          .observes();
  static final EntityKind STARS =
      living("star", Query.all(Famous.TYPE, Spot.TYPE, Side.TYPE, Life.TYPE)).everywhere();
  static final EntityKind FOLK =
      living("folk", Query.all(Spot.TYPE, Side.TYPE, Life.TYPE)).at(Spot.X, Spot.Y);
  static final EntityKind ITEMS =
      EntityKind.named("item", Query.all(Item.TYPE))
          .follows(Item.BEARER)
          .sends(
              FieldGroup.of(Item.BEARER, Item.WEAR), FieldGroup.of(Item.PRICE).to(Audience.OWNER));
  static final EntityKind QUESTS =
      EntityKind.named("quest", Query.all(Quest.TYPE))
          .ownedBy(Quest.PLAYER)
          .sends(FieldGroup.of(Quest.STAGE));

  static final InterestProfile NEAR =
      InterestProfile.named("near").watches(HEROES, 60).watches(FOLK, 30);
  static final InterestProfile SCOUT = InterestProfile.named("scout").watches(HEROES, 150);

  static final Replication REPLICATION =
      Replication.builder()
          .area(0, 0, SIDE, SIDE, 8)
          .kinds(GHOSTS, HEROES, STARS, FOLK, ITEMS, QUESTS)
          .singletons(FieldGroup.of(Score.POINTS), FieldGroup.of(Score.MOTTO, Score.CHAMPION))
          .event(Shout.TYPE, Audience.EVERYONE)
          .event(Signal.TYPE, Audience.TEAM)
          .eventAtTarget(Whisper.TYPE, Audience.OWNER)
          .profiles(NEAR, SCOUT)
          .build();

  private static final Query LIVING = Query.all(Life.TYPE);
  private static final Query ALL_ITEMS = Query.all(Item.TYPE);
  private static final Query ALL_QUESTS = Query.all(Quest.TYPE);
  private static final List<Component<?>> TOGGLED =
      List.of(Shield.TYPE, Shield.TYPE, Curse.TYPE, Curse.TYPE, Famous.TYPE, Ghost.TYPE);
  private static final List<String> NAMES = List.of("", "Ann", "Bjørn", "長い名前".repeat(9));

  /** How many random things happen in a tick. */
  int changesPerTick = 30;

  /** Leaves out the push after a write of health. */
  boolean forgetsOnePush;

  /** Adds a system that gives and takes parents. */
  boolean hasParents;

  /** Stirs twice in each tick, with a barrier between. */
  boolean hasBarrier;

  /** What a test does in each tick, beside the random changes. */
  SystemSpec.Exclusive script = (_, _) -> {};

  private final int entities;

  Fair(int entities) {
    this.entities = entities;
  }

  private static EntityKind living(String name, Query members) {
    return EntityKind.named(name, members)
        .ownedBy(Side.PLAYER)
        .team(Side.TEAM)
        .hiddenFrom(Side.HIDDEN_FROM)
        .sends(GROUPS);
  }

  @Override
  public void define(Rules rules) {
    Component<?>[] all = {
      Spot.TYPE,
      Pace.TYPE,
      Side.TYPE,
      Life.TYPE,
      Shield.TYPE,
      Curse.TYPE,
      Item.TYPE,
      Quest.TYPE,
      Score.TYPE
    };
    rules
        .ticksPerSecond(TICKS_PER_SECOND)
        .components(Hero.TYPE, Famous.TYPE, Ghost.TYPE)
        .setUp(world -> setUp(world, rules.players(), new SplittableRandom(rules.seed())))
        .systems(
            SystemSpec.named("walk").reads(Pace.TYPE).writes(Spot.TYPE).perChunk(Fair::walk),
            SystemSpec.named("stir")
                .writes(all)
                .exclusive((world, tick) -> stir(world, tick, rules.seed())),
            SystemSpec.named("script")
                .writes(all)
                .exclusive((world, tick) -> script.run(world, tick)));
    if (hasBarrier) {
      rules.systems(
          SystemSpec.named("barrier").barrier(),
          SystemSpec.named("stir again")
              .writes(all)
              .exclusive((world, tick) -> stir(world, tick, ~rules.seed())));
    }
    if (hasParents) {
      rules.systems(SystemSpec.named("adopt").reads(Parent.TYPE).exclusive(Fair::adopt));
    }
  }

  /** A parent has a lower index than its child, which rules out cycles. */
  private static void adopt(LiveWorld world, Tick tick) {
    SplittableRandom random = new SplittableRandom(tick.number());
    Entities all = world.select(Query.all());
    for (int i = 0; i < 8; i++) {
      long child = all.entity(random.nextInt(all.size()));
      long parent = all.entity(random.nextInt(all.size()));
      if (Entity.index(parent) < Entity.index(child)) {
        Parent.set(tick.outbox(), child, parent);
      } else if (random.nextBoolean()) {
        Parent.set(tick.outbox(), child, Entity.NONE);
      } else {
        tick.outbox().remove(child, Parent.TYPE);
      }
    }
  }

  private void setUp(WorldEditor world, int players, SplittableRandom random) {
    for (int i = 0; i < entities; i++) {
      long walker = spawnWalker(world, random, i < players + 2 ? i % players : -1);
      if (i < players + 2) {
        world.add(walker, Hero.TYPE);
      }
    }
  }

  static long spawnWalker(Operations world, SplittableRandom random, int player) {
    long walker = world.spawn(WALKER);
    world.set(walker, Spot.X, random.nextFloat(SIDE));
    world.set(walker, Spot.Y, random.nextFloat(SIDE));
    world.set(walker, Side.PLAYER, player);
    world.set(walker, Side.TEAM, random.nextInt(3));
    return walker;
  }

  private static void walk(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      if (chunk.get(row, Pace.X) != 0) {
        chunk.set(
            row,
            Spot.X,
            Math.clamp(chunk.get(row, Spot.X) + chunk.get(row, Pace.X), -5f, SIDE + 5f));
        chunk.set(
            row,
            Spot.Y,
            Math.clamp(chunk.get(row, Spot.Y) + chunk.get(row, Pace.Y), -5f, SIDE + 5f));
      }
    }
  }

  private void stir(LiveWorld world, Tick tick, long seed) {
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + tick.number());
    Entities living = world.select(LIVING);
    for (int i = 0; i < changesPerTick; i++) {
      // Heroes come first by their archetype, and need more than their share.
      long entity =
          random.nextInt(8) == 0
              ? pick(world.select(Query.all(Hero.TYPE)), random)
              : pick(living, random);
      long other = pick(living, random);
      if (random.nextBoolean()) {
        write(world, tick, entity, other, random);
      } else {
        restructure(world, tick, entity, other, random);
      }
    }
  }

  private static long pick(Entities entities, SplittableRandom random) {
    return entities.size() == 0 ? Entity.NONE : entities.entity(random.nextInt(entities.size()));
  }

  private void write(LiveWorld world, Tick tick, long entity, long other, SplittableRandom random) {
    int choice = random.nextInt(12);
    switch (choice) {
      case 0 -> world.set(entity, Life.HEALTH, random.nextInt(-20, 1100));
      case 1 -> {
        world.set(entity, Life.MOOD, Mood.values()[random.nextInt(3)]);
        world.set(entity, Life.AWAKE, random.nextBoolean());
      }
      case 2 -> {
        world.set(entity, Life.PLAN, random.nextLong());
        world.set(entity, Life.FRIEND, other);
      }
      case 3 -> {
        world.set(entity, Life.SECRET, random.nextDouble());
        world.set(entity, Life.UNSENT, random.nextInt());
      }
      case 4 -> world.write(entity, Life.NAME).set(NAMES.get(random.nextInt(NAMES.size())));
      case 5 ->
          world
              .write(entity, Life.PATH)
              .add()
              .set(Life.PATH_X, random.nextFloat(-1, 1))
              .set(Life.PATH_TOWARD, other);
      case 6 -> world.write(entity, Life.PATH).clear();
      case 7 -> setIfHeld(world, entity, Shield.STRENGTH, random.nextInt());
      case 8 -> setIfHeld(world, entity, Curse.DEPTH, random.nextInt(100));
      case 9 -> {
        entity = pick(world.select(ALL_ITEMS), random);
        setIfHeld(
            world, entity, random.nextBoolean() ? Item.WEAR : Item.PRICE, random.nextInt(100));
      }
      case 10 -> {
        entity = pick(world.select(ALL_QUESTS), random);
        setIfHeld(world, entity, Quest.STAGE, random.nextInt(100));
      }
      default -> {
        world.set(Score.POINTS, random.nextInt(4)).set(Score.CHAMPION, other);
        world.write(Score.MOTTO).set(NAMES.get(random.nextInt(NAMES.size())));
      }
    }
    if (choice != 0 || !forgetsOnePush) {
      tick.push(entity);
    }
  }

  private static void setIfHeld(LiveWorld world, long entity, IntField field, int value) {
    if (entity != Entity.NONE && world.has(entity, (Component<?>) field.owner())) {
      world.set(entity, field, value);
    }
  }

  /** The engine pushes all of these. */
  private static void restructure(
      LiveWorld world, Tick tick, long entity, long other, SplittableRandom random) {
    Outbox outbox = tick.outbox();
    boolean isHero = world.has(entity, Hero.TYPE);
    long item = pick(world.select(ALL_ITEMS), random);
    long quest = pick(world.select(ALL_QUESTS), random);
    switch (random.nextInt(18)) {
      case 0, 1 -> {
        world.set(entity, Pace.X, random.nextFloat(-1, 1));
        world.set(entity, Pace.Y, random.nextFloat(-1, 1));
      }
      case 2, 3 -> world.set(entity, Pace.X, 0);
      case 4 -> world.set(entity, Spot.X, random.nextFloat(SIDE));
      case 5 ->
          world.set(
              entity,
              Side.TEAM,
              isHero && random.nextInt(4) > 0
                  ? world.get(entity, Side.TEAM)
                  : random.nextInt(-1, 3));
      case 6 -> world.set(entity, Side.HIDDEN_FROM, random.nextBoolean() ? 0 : random.nextInt(8));
      case 7 ->
          world.set(
              entity,
              Side.PLAYER,
              isHero ? world.get(entity, Side.PLAYER) : random.nextInt(-20, tick.players() + 1));
      case 8 -> spawnWalker(outbox, random, random.nextInt(-8, tick.players()));
      case 9 -> outbox.destroy(isHero ? spawnWalker(outbox, random, -1) : entity);
      case 10, 11 -> {
        Component<?> component = TOGGLED.get(random.nextInt(isHero ? 4 : TOGGLED.size()));
        if (world.has(entity, component)) {
          outbox.remove(entity, component);
        } else if (random.nextInt(component.fields().isEmpty() ? 4 : 1) == 0) {
          outbox.add(entity, component);
        }
      }
      case 12 ->
          outbox.set(
              outbox.spawn(Archetype.of(Item.TYPE)),
              Item.BEARER,
              random.nextBoolean() ? entity : item);
      case 13 -> {
        long second = pick(world.select(ALL_ITEMS), random);
        if (item != Entity.NONE) {
          world.set(item, Item.BEARER, random.nextBoolean() ? entity : second);
        }
      }
      case 14 -> {
        long doomed = random.nextBoolean() ? item : quest;
        if (doomed != Entity.NONE) {
          outbox.destroy(doomed);
        }
      }
      case 15 ->
          outbox.set(
              quest != Entity.NONE && random.nextBoolean()
                  ? quest
                  : outbox.spawn(Archetype.of(Quest.TYPE)),
              Quest.PLAYER,
              random.nextInt(tick.players()));
      case 16 -> outbox.emit(Shout.TYPE, entity, other).set(Shout.LOUDNESS, random.nextInt());
      default -> outbox.emit(random.nextBoolean() ? Signal.TYPE : Whisper.TYPE, entity, other);
    }
  }
}
