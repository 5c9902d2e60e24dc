package dev.gatun.rollback.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldBuilder;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.history.History;
import dev.gatun.rollback.search.Question.Answer;
import dev.gatun.rollback.search.Question.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every search agrees with brute force, while the world changes, rests and rolls back. */
class SearchModelTest {
  record Seeker() {}

  record Tag() {}

  record Hidden() {}

  record Asleep() {}

  /** Members lie on a lattice, so that ties and points on an edge are common. */
  record Setting(
      int seed,
      Coordinates kind,
      int dimensions,
      int threads,
      boolean vector,
      int members,
      double cellSize) {}

  private static final Component<Seeker> SEEKER = Component.of(Seeker.class);
  private static final Component<Tag> TAG = Component.of(Tag.class);
  private static final Component<Hidden> HIDDEN = Component.of(Hidden.class);
  private static final Component<Asleep> ASLEEP = Component.of(Asleep.class, Tier.COLD);

  /** Enough for several threads to search at once. */
  private static final int SEEKERS = 8192;

  /** In spacings of the lattice. */
  private static final double[] CELL_SIZES = {1, 2, 4, 4, 8, 0x1p-24, 0x1p30};

  static Stream<Setting> settings() {
    List<Setting> all = new ArrayList<>();
    for (Coordinates kind : Coordinates.values()) {
      for (int bits = 0; bits < 4; bits++) {
        int seed = all.size();
        boolean vector = (Integer.bitCount(bits) + seed / 4) % 2 == 0;
        double cellSize = CELL_SIZES[seed % CELL_SIZES.length];
        all.add(new Setting(seed, kind, 2 + bits % 2, 1 + (bits & 2), vector, 700, cellSize));
      }
    }
    // From 32,768 members, all threads build the index.
    all.add(new Setting(100, Coordinates.FLOAT, 2, 3, true, 38_000, 4));
    all.add(new Setting(101, Coordinates.Q32, 3, 3, false, 38_000, 2));
    all.add(new Setting(102, Coordinates.FLOAT, 2, 1, true, 12, 2));
    return all.stream();
  }

  @ParameterizedTest
  @MethodSource("settings")
  void everySearchAgreesWithBruteForce(Setting setting) {
    new Trial(setting).run();
  }

  private static final class Trial {
    private final Setting setting;
    private final Coordinates kind;
    private final SplittableRandom random;
    private final List<Field> axes;
    private final List<Field> fields;
    private final SpatialGrid grid;
    private final long spacing;
    private final long span;
    private final long centre;
    private final double cellSteps;
    private List<Member> members = List.of();
    private List<Question> questions = List.of();
    private Answer[] answers = new Answer[0];
    private int extraSearches;

    /** The member that changed last, which the next tick looks at. */
    private long changed = Entity.NONE;

    Trial(Setting setting) {
      this.setting = setting;
      kind = setting.kind;
      random = new SplittableRandom(setting.seed);
      axes = kind.type.fields().subList(0, setting.dimensions);
      fields = Stream.concat(Cargo.FIELDS.stream(), axes.stream()).toList();
      span = (long) Math.pow(setting.members, 1.0 / setting.dimensions) / 2 + 2;
      // With this spacing, floats must round a squared distance.
      spacing = kind.reach > 1 << 20 && random.nextBoolean() ? 4099 : 1;
      centre = kind.middle + (random.nextBoolean() ? 0 : -kind.reach / 2);
      cellSteps = setting.cellSize * Long.highestOneBit(spacing);
      Query query = Query.all(kind.type, Cargo.TYPE).none(HIDDEN);
      grid =
          new SpatialGrid(
              setting.seed % 3 == 2 ? query.none(ASLEEP) : query,
              axes.get(0),
              axes.get(1),
              axes.size() == 3 ? axes.get(2) : null,
              cellSteps * kind.step,
              Cargo.FIELDS);
    }

    void run() {
      WorldBuilder builder =
          World.builder()
              .numbers(kind.numbers())
              .threads(setting.threads)
              .components(TAG, HIDDEN, ASLEEP)
              .systems(
                  SystemSpec.named("stir").writes(kind.type, Cargo.TYPE).exclusive(this::stir),
                  SystemSpec.named("seek").reads(SEEKER).searches(grid).perChunk(this::seek));
      try (World world = (setting.vector ? builder : builder.scalarKernels()).build()) {
        assertThat(world.hasVectorKernels()).isEqualTo(setting.vector);
        world.edit(
            editor -> {
              editor.spawn(Archetype.of(SEEKER), SEEKERS, (_, _) -> {});
              IntStream.range(0, setting.members).forEach(_ -> spawn(editor));
            });
        History history = History.of(world, 8);
        // Ticks of few, some and many searches. The index goes by this tick's count and the last
        // one's, so it changes level within the first tick of a kind.
        boolean isLarge = setting.members > SEEKERS;
        for (char searches : (isLarge ? "fssmm" : "fffsssffmmmm").toCharArray()) {
          check(world, searches == 'f' ? 4 : 12, searches == 'm' ? setting.members / 64 : 0);
          history.capture();
          if (random.nextInt(4) == 0) {
            history.restore(Math.max(history.oldestTick(), world.tick() - random.nextInt(1, 4)));
          }
        }
      }
    }

    private void check(World world, int count, int extraSearches) {
      this.extraSearches = extraSearches;
      members = members(world.view());
      questions =
          IntStream.range(0, count).mapToObj(i -> i == 0 ? aboutTheChange() : question()).toList();
      answers = new Answer[count];
      world.step();
      for (int i = 0; i < count; i++) {
        assertThat(answers[i])
            .as("tick %d: %s", world.tick(), questions.get(i))
            .isEqualTo(questions.get(i).bruteForce(members, cellSteps));
      }
    }

    private List<Member> members(WorldView view) {
      List<Member> all = new ArrayList<>();
      view.forEach(
          grid.members(),
          entity -> {
            long[] bits = new long[fields.size()];
            long[] at = new long[axes.size()];
            Arrays.setAll(bits, i -> view.bits(entity, fields.get(i)));
            Arrays.setAll(at, i -> kind.steps(bits[Cargo.FIELDS.size() + i]));
            all.add(new Member(entity, at, bits));
          });
      return all;
    }

    private void seek(SystemChunk chunk, Tick tick) {
      int apart = SEEKERS / questions.size();
      for (int row = 0; row < chunk.size(); row++) {
        int seeker = Entity.index(chunk.entity(row));
        if (seeker % apart == 0 && seeker / apart < questions.size()) {
          Question question = questions.get(seeker / apart);
          answers[seeker / apart] = question.ask(tick.search(grid), fields);
          for (int i = 0; i < extraSearches; i++) {
            kind.within(kind.from(tick.search(grid), question.from()).limit(0), 0);
          }
        }
      }
    }

    /** Mostly one small change, which an index that was wrongly kept would miss. */
    private void stir(LiveWorld world, Tick tick) {
      int choice = random.nextInt(8);
      if (choice > 5 || members.isEmpty()) {
        return;
      }
      changed = anyMember().entity();
      Field field = Cargo.FIELDS.get(random.nextInt(Cargo.FIELDS.size()));
      switch (choice) {
        case 0 -> world.setBits(changed, axes.getLast(), kind.bits(onLattice(centre, span)));
        case 1 -> world.setBits(changed, field, randomBits(field, changed));
        case 2 -> tick.outbox().add(changed, ASLEEP);
        case 3 -> tick.outbox().add(changed, TAG);
        case 4 -> tick.outbox().add(changed, HIDDEN);
        default -> {
          for (int i = 0; i < 40; i++) {
            tick.outbox().destroy(anyMember().entity());
            spawn(tick.outbox());
          }
        }
      }
    }

    private void spawn(Operations world) {
      long entity = world.spawn(Archetype.of(kind.type, Cargo.TYPE));
      int choice = random.nextInt(20);
      for (Field axis : axes) {
        long farOff = kind.middle + random.nextLong(-kind.reach, kind.reach + 1);
        long steps = choice == 0 ? farOff : onLattice(centre, choice < 4 ? 1 : span);
        world.setBits(entity, axis, kind.bits(steps));
      }
      Cargo.FIELDS.forEach(field -> world.setBits(entity, field, randomBits(field, entity)));
      switch (random.nextInt(16)) {
        case 0 -> world.add(entity, HIDDEN);
        case 1 -> world.add(entity, ASLEEP);
        case 2, 3, 4, 5 -> world.add(entity, TAG);
        default -> {}
      }
    }

    private Question aboutTheChange() {
      long[] at =
          members.stream().filter(m -> m.entity() == changed).findAny().orElse(anyMember()).at();
      return new Question(
          kind,
          Question.Shape.SPHERE,
          at,
          at,
          spacing,
          Question.Order.DISTANCE,
          Question.NO_LIMIT,
          Entity.NONE,
          List.of());
    }

    private Question question() {
      Member member = anyMember();
      long[] from = new long[axes.size()];
      long[] to = new long[axes.size()];
      long length = random.nextBoolean() ? 4 : span;
      boolean atMember = random.nextBoolean();
      for (int i = 0; i < from.length; i++) {
        from[i] = atMember ? member.at()[i] : onLattice(centre, span + 3);
        to[i] = random.nextInt(4) == 0 ? from[i] : onLattice(from[i], length);
      }
      long radius = spacing * new int[] {0, 1, 2, 3, 5, 5, 5, 13}[random.nextInt(8)];
      return new Question(
          kind,
          List.of(Question.Shape.values()).get(random.nextInt(4) % 3),
          from,
          to,
          random.nextInt(10) == 0
              ? Coordinates.ANY_RADIUS
              : Math.max(0, radius - random.nextInt(4) / 3),
          List.of(Question.Order.values()).get(random.nextInt(3)),
          random.nextBoolean()
              ? Question.NO_LIMIT
              : new int[] {0, 1, 1, 3, 9, 80}[random.nextInt(6)],
          random.nextBoolean() ? Entity.NONE : random.nextInt(4) == 0 ? changed : member.entity(),
          Stream.generate(() -> Cargo.randomFilter(random, kind.numbers(), member.entity()))
              .limit(Math.max(0, random.nextInt(-1, 3)))
              .toList());
    }

    private Member anyMember() {
      return members.get(random.nextInt(members.size()));
    }

    private long onLattice(long around, long most) {
      return around + spacing * random.nextLong(-most, most + 1);
    }

    private long randomBits(Field field, long entity) {
      return Cargo.randomBits(field, random, kind.numbers(), entity);
    }
  }
}
