package games;

import dev.gatun.ecs.*;
import dev.gatun.ecs.math.*;
import dev.gatun.ecs.schema.*;
import dev.gatun.rollback.*;
import dev.gatun.rollback.history.OutsideState;
import java.lang.foreign.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

class Dispatch extends Scoring {
  interface Source {
    long next();

    default long twice() {
      return next() + System.nanoTime(); // clock
    }
  }

  static class Wall implements Source {
    public long next() {
      return System.nanoTime(); // clock
    }
  }

  static final Source[] SOURCES = {new Wall(), () -> 1};

  long score(LiveWorld world, Tick tick) {
    return SOURCES[(int) tick.number() & 1].twice();
  }
}

class DispatchTwin extends Scoring {
  record Wall() implements LongSupplier {
    public long getAsLong() {
      return System.nanoTime();
    }
  }

  static final LongSupplier FOR_THE_HOST = new Wall();
  static final LongSupplier FOR_THE_GAME = () -> 1;
  static final SystemSpec NEVER_REGISTERED = system(tick -> System.nanoTime());

  long score(LiveWorld world, Tick tick) {
    return FOR_THE_GAME.getAsLong();
  }
}

class References extends Scoring {
  long score(LiveWorld world, Tick tick) {
    LongSupplier clock = System::nanoTime; // clock
    Supplier<Random> dice = Random::new; // randomness
    ToIntFunction<Suit> hash = Suit::hashCode; // identity-hash
    return clock.getAsLong() + dice.get().nextInt() + hash.applyAsInt(Suit.CLUBS);
  }
}

class Callbacks extends Scoring {
  record Item(int weight) implements Comparable<Item> {
    public int compareTo(Item other) {
      return (int) System.nanoTime(); // clock
    }

    public String toString() {
      return "" + System.nanoTime(); // clock
    }
  }

  static class Ticker implements Iterable<Long> {
    public Iterator<Long> iterator() {
      return new Iterator<>() {
        public boolean hasNext() { return true; }
        public Long next() { return System.nanoTime(); } // clock
      };
    }
  }

  static final Comparator<String> ORDER = Comparator.<String>comparingDouble(_ -> Math.random()).reversed(); // randomness

  long score(LiveWorld world, Tick tick) {
    world.forEach(Query.all(), entity -> System.nanoTime()); // clock
    Collections.sort(new ArrayList<>(List.of(new Item(1))));
    new ArrayList<>(List.of("a")).sort(ORDER);
    new Ticker().forEach(_ -> {});
    return ("an " + new Item(2)).length();
  }
}

class Patterns extends Scoring {
  sealed interface Shape {}
  record Dot() implements Shape {}
  record Box(LongSupplier side) implements Shape {}

  long score(LiveWorld world, Tick tick) {
    Shape shape = tick.number() > 0 ? new Dot() : new Box(System::nanoTime); // clock
    return switch (shape) {
      case Dot _ -> 0;
      case Box(LongSupplier side) -> side.getAsLong();
    };
  }
}

class PatternsTwin extends Scoring {
  sealed interface Shape {}
  record Dot() implements Shape {}
  record Box(long side) implements Shape {}
  enum Blob implements Shape { SMALL }

  long score(LiveWorld world, Tick tick) {
    assert tick.players() > 0 : "no players";
    Shape shape = tick.number() > 0 ? new Dot() : new Box(2);
    long suit = switch (world.get(Score.SUIT)) {
      case CLUBS -> 1;
      case HEARTS -> 2;
    };
    return suit + switch (shape) {
      case Blob.SMALL -> 1;
      case Box(long side) when side > 1 -> side;
      default -> switch ("name") { case "name" -> 1; default -> 0; };
    };
  }
}

class Caught extends Scoring {
  static class Stop extends RuntimeException {
    long when() {
      return System.nanoTime(); // clock
    }
  }

  long score(LiveWorld world, Tick tick) {
    try {
      throw new Stop();
    } catch (Stop stop) {
      return stop.when();
    }
  }
}

class Constants extends Scoring {
  static class Loaded {
    static final long START = System.currentTimeMillis() / 1000; // clock
    static final Random DICE = new Random(); // randomness
    static final int[] LOOT = {DICE.nextInt(), 2};
    static final List<String> NAMES = read();

    static List<String> read() {
      try {
        return Files.readAllLines(Path.of("names.txt")); // files
      } catch (java.io.IOException failure) {
        throw new java.io.UncheckedIOException(failure);
      }
    }
  }

  final long made = System.nanoTime(); // clock

  long score(LiveWorld world, Tick tick) {
    return Loaded.START + Loaded.LOOT[0] + Loaded.NAMES.size() + made;
  }
}

class ConstantsTwin extends Scoring {
  static final long LAUNCHED = half(System.nanoTime());
  static final long LIMIT = half(100);

  static long half(long value) {
    return value / 2;
  }

  long score(LiveWorld world, Tick tick) {
    return half(LIMIT);
  }
}

class Definition implements Game {
  public void define(Rules rules) {
    long salt = System.nanoTime(); // clock
    rules.ticksPerSecond(Integer.getInteger("rate", 60)); // environment
    if (rules.players() > 7) {
      rules.systems(Scoring.system(tick -> salt));
    }
  }
}

class DefinitionTwin implements Game {
  public void define(Rules rules) {
    if (rules.players() > 7) {
      System.err.println("Defining at " + System.nanoTime());
    }
    rules.systems(List.of(Scoring.system(Tick::number)).toArray(SystemSpec[]::new));
    rules.corrector((player, command, world) -> player > 0 ? command : command);
  }
}

class TimedCorrector implements Game {
  public void define(Rules rules) {
    rules.corrector((player, command, world) -> System.nanoTime() > 0 ? command : command); // clock
  }
}

class SetUp implements Game {
  public void define(Rules rules) {
    List<SystemSpec> systems = new ArrayList<>();
    systems.add(Scoring.system(tick -> System.nanoTime())); // clock
    systems.forEach(rules::systems);
    rules.setUp(world -> {
      world.set(Scoring.Score.POINTS, System.nanoTime()); // clock
      world.spawn(Archetype.of(), 5, (chunk, before) -> Math.random()); // randomness
    });
  }
}

class AllowedTwin extends Scoring {
  @AllowNondeterminism(reason = "Only the profiler reads it")
  static long calls;

  @AllowNondeterminism(reason = "Only the profiler reads it")
  static final List<long[]> TIMES = new ArrayList<>(List.of(new long[1]));

  @AllowNondeterminism(reason = "It only logs")
  static final SystemSpec LOG = SystemSpec.named("log").exclusive((world, tick) -> System.nanoTime());

  @AllowNondeterminism(reason = "It only measures")
  static void measure() {
    TIMES.forEach(time -> time[0] = now());
  }

  static long now() {
    return System.nanoTime();
  }

  long score(LiveWorld world, Tick tick) {
    calls++;
    TIMES.getFirst()[0] = 0;
    measure();
    return 0;
  }

  public void define(Rules rules) {
    super.define(rules.systems(LOG));
  }
}

class BeyondAllowed extends Scoring {
  @AllowNondeterminism(reason = "It only measures")
  static long timed(LongSupplier work) {
    now();
    return work.getAsLong();
  }

  @AllowNondeterminism(reason = " ")
  static long unexplained() {
    return System.nanoTime(); // clock
  }

  static long now() {
    return System.nanoTime(); // clock
  }

  long score(LiveWorld world, Tick tick) {
    return now() + unexplained() + timed(() -> new Random().nextLong()); // randomness
  }

  @AllowNondeterminism(reason = "It does not cover the systems that it registers")
  public void define(Rules rules) {
    super.define(rules);
  }
}

class Mods implements Game {
  public void define(Rules rules) {
    for (Game mod : ServiceLoader.load(Game.class)) { // files
      mod.define(rules);
    }
    try {
      Mods.class.getMethods()[0] // unknown-code
          .invoke(null, rules); // unknown-code
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }
}

class PathFindingTwin extends Scoring {
  record Cell(int x, int y) {
    Cell plus(Cell step) {
      return new Cell(x + step.x, y + step.y);
    }
  }

  record Open(Cell cell, long cost) {}

  enum Ground {
    ROAD(1), MUD(3) {
      long cost(long base) { return super.cost(base) + 1; }
    };

    final long factor;

    Ground(long factor) { this.factor = factor; }

    long cost(long base) { return base * factor; }
  }

  static final class Longs {
    private long[] values = new long[2];
    private int size;

    Longs add(long value) {
      if (size == values.length) values = Arrays.copyOf(values, size * 2);
      values[size++] = value;
      return this;
    }
  }

  static final List<Cell> STEPS = List.of(new Cell(1, 0), new Cell(0, 1));
  static final Longs BASES = new Longs().add(1).add(2).add(3);
  static final Map<Ground, String> SIGNS = new EnumMap<>(Map.of(Ground.ROAD, "."));
  static final Map<String, Ground> BY_NAME = Stream.of(Ground.values()).collect(Collectors.toMap(Ground::name, g -> g));
  static final Comparator<Open> ORDER = Comparator.comparingLong(Open::cost).thenComparingInt(open -> open.cell().x());

  long score(LiveWorld world, Tick tick) {
    PriorityQueue<Open> open = new PriorityQueue<>(ORDER);
    Map<Cell, Long> best = new HashMap<>();
    Deque<Cell> visited = new ArrayDeque<>();
    BitSet columns = new BitSet();
    Longs costs = new Longs();
    open.add(new Open(new Cell(0, 0), 0));
    while (!open.isEmpty()) {
      Open next = open.poll();
      if (next.cell().x() > 3 || next.cell().y() > 3 || best.putIfAbsent(next.cell(), next.cost()) != null) continue;
      visited.push(next.cell());
      columns.set(next.cell().x());
      costs.add(next.cost()).values[0] += BASES.values[1];
      for (Cell step : STEPS) {
        Ground ground = BY_NAME.getOrDefault("MUD", Ground.ROAD);
        open.add(new Open(next.cell().plus(step), next.cost() + ground.cost(BASES.values[0])));
      }
    }
    String map = SIGNS.entrySet().stream().map(e -> e.getKey() + e.getValue()).collect(Collectors.joining(","));
    Objects.requireNonNull(best.get(new Cell(3, 3)), () -> "No path in " + visited);
    if (best.isEmpty()) throw new IllegalStateException("Nothing in " + best + " or " + costs);
    return best.get(new Cell(3, 3)) + map.length() + visited.stream().distinct().count() + columns.stream().sum();
  }
}
