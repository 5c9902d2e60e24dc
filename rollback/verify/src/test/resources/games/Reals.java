package games;

import dev.gatun.ecs.*;
import dev.gatun.ecs.column.*;
import dev.gatun.ecs.input.*;
import dev.gatun.ecs.math.*;
import dev.gatun.ecs.schema.*;
import dev.gatun.rollback.*;
import java.nio.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** A game of one system, which keeps the real that {@code speed} gives. */
abstract class Speeding implements Game {
  record Body(@Real int speed, int laps) {}

  static final Component<Body> BODY = Component.singleton(Body.class);
  static final RealField SPEED = BODY.realField("speed");
  static final IntField LAPS = BODY.intField("laps");

  abstract void run(LiveWorld world, Tick tick, Numbers n);

  public void define(Rules rules) {
    rules.systems(SystemSpec.named("run").writes(BODY).exclusive((world, tick) -> run(world, tick, tick.numbers())));
  }
}

class EveryOperator extends Speeding {
  void run(LiveWorld world, Tick tick, Numbers n) {
    int a = world.get(SPEED);
    int b = tick.realSeconds();
    int sum = a + b; // reals
    world.set(SPEED, sum);
    int c = a - 1; // reals
    c = 2 * a; // reals
    c = a / 2; // reals
    c = a % b; // reals
    c = -a; // reals
    if (n.lengthSquared(a, b) < 25) c = 0; // reals
    c = ~a; // reals
    c = a >> 1; // reals
    c = 1 << a; // reals
    c = a & b; // reals
    if (a < b) c = 0; // reals
    if (a == b) c = 0; // reals
    if (a != 0) c = 0; // reals
    if (a < tick.number()) c = 0; // reals
    float f = a; // reals
    byte small = (byte) a; // reals
    long wide = a * 2L; // reals
    String text = "speed " + a; // reals
    switch (a) { case 1, 2, 3 -> c = 0; default -> c = 1; } // reals
    int[] table = new int[a]; // reals
    c = table[b]; // reals
    a++; // reals
    b += 100; // reals
  }
}

class PlainAsReal extends Speeding {
  static final int LIMIT = 25;

  void run(LiveWorld world, Tick tick, Numbers n) {
    world.set(SPEED, LIMIT); // reals
    world.set(SPEED, world.get(LAPS)); // reals
    world.set(SPEED, (int) tick.number()); // reals
    world.set(SPEED, Q16.of(2)); // reals
    world.set(SPEED, tick.players() > 1 ? n.of(1) : 1); // reals
    world.set(SPEED, (int) (tick.seconds() * 4)); // reals
    world.set(SPEED, List.of(1).size()); // reals
    n.multiply(world.get(SPEED), 2); // reals
    n.sqrt(n.floor(world.get(SPEED))); // reals
    tick.outbox().emit(EventType.SPAWNED, Entity.NONE, Entity.NONE).set(EventType.VALUE, 25); // reals
    for (int i = 0; i < 3; i++) {
      n.add(0, i); // reals
    }
  }
}

class RealAsPlain extends Speeding {
  void run(LiveWorld world, Tick tick, Numbers n) {
    int speed = world.get(SPEED);
    world.set(LAPS, speed); // reals
    n.of(speed); // reals
    Q16.multiply(speed, speed); // reals
    world.set(SPEED, Math.max(speed, 0)); // reals
    Integer.compare(speed, speed); // reals
    Arrays.sort(new int[] {speed}); // reals
    IntStream.of(speed).sum(); // reals
    new ArrayList<>(List.of("a")).sort(Comparator.comparingInt(name -> speed)); // reals
  }
}

class RealsThroughCode extends Speeding {
  static final int TWO = Numbers.floats().of(2);

  static class Box { int value; }

  static int twice(int value) {
    return value * 2; // reals
  }

  static int speed(LiveWorld world) {
    return world.get(SPEED);
  }

  void run(LiveWorld world, Tick tick, Numbers n) {
    twice(speed(world));
    int a = speed(world) + 1; // reals
    a = TWO + 1; // reals
    Box box = new Box();
    box.value = speed(world);
    box.value++; // reals
    int[] sums = {speed(world)};
    sums[0] *= 2; // reals
    int[] plain = {1, 2, 3};
    n.negate(plain.clone()[tick.players()]); // reals
    int captured = speed(world);
    IntSupplier more = () -> captured + 1; // reals
    more.getAsInt();
    IntBinaryOperator add = n::add; // reals
    add.applyAsInt(captured, 1);
    Scratch.Ints kept = tick.scratch().ints(4);
    kept.set(tick.players(), captured);
    a = kept.get(1) - 1; // reals
    List<Integer> list = new ArrayList<>();
    list.add(captured);
    for (int each : list) a = each / 2; // reals
    list.stream().map(each -> each + 1).toList(); // reals
    Map<String, Integer> prices = new TreeMap<>(Map.of("ash", 3));
    n.negate(prices.get("ash")); // reals
    for (var entry : prices.entrySet()) n.negate(entry.getValue()); // reals
    IntStream.range(0, 3).forEach(i -> n.negate(i)); // reals
  }
}

class RealsTwin extends Speeding {
  record Pair(int first, int second) {}

  static int either(boolean first, int a, int b) {
    return first ? a : b;
  }

  void run(LiveWorld world, Tick tick, Numbers n) {
    int total = 0;
    for (int i = 0; i < 3; i++) total = n.add(total, n.of(i));
    world.set(SPEED, either(n.less(total, 0), total, 0));
    world.set(LAPS, either(true, 1, n.floor(total)) + 1);
    if (n.lengthSquared(total, total) <= n.lengthSquared(n.of(9), 0)) world.set(LAPS, 2);
    long nearest = Long.MAX_VALUE;
    for (int i = 0; i < 3; i++) {
      long squared = n.lengthSquared(n.of(i), total);
      if (squared != 0 && squared < nearest) nearest = squared;
    }
    world.setBits(SPEED, total);
    world.set(SPEED, (int) world.bits(SPEED));

    Pair reals = new Pair(total, total);
    Pair plain = new Pair(1, 2);
    world.set(SPEED, reals.first()).set(LAPS, plain.first() + 1);
    int[] best = {total, 7};
    world.set(SPEED, best[0]).set(LAPS, best[1] + best.length);
    int[] copies = new int[3];
    Arrays.fill(copies, 1, 2, total);
    Arrays.setAll(copies, i -> n.of(i + 1));
    System.arraycopy(copies, 1, copies, 0, 1);
    world.set(SPEED, Arrays.copyOf(copies, 2)[1]);
    Scratch.Ints speeds = tick.scratch().ints(2);
    Scratch.Ints counts = tick.scratch().ints(2);
    speeds.set(tick.players() & 1, total);
    counts.set(tick.players() & 1, 5);
    world.set(SPEED, speeds.get(1)).set(LAPS, counts.get(1) * 2);

    Map<Integer, Integer> speedByLap = new TreeMap<>();
    speedByLap.put(4, total);
    speedByLap.merge(4, total, n::add);
    speedByLap.computeIfAbsent(5, lap -> n.of(lap + 1));
    speedByLap.forEach((lap, speed) -> world.set(SPEED, speed).set(LAPS, lap + 1));
    for (int lap : speedByLap.keySet()) world.set(SPEED, speedByLap.getOrDefault(lap + 1, 0));
    for (var entry : speedByLap.entrySet()) world.set(SPEED, entry.getValue()).set(LAPS, entry.getKey() + 1);
    List<Integer> all = new ArrayList<>(speedByLap.values());
    all.sort((a, b) -> n.less(a, b) ? -1 : n.less(b, a) ? 1 : 0);
    world.set(SPEED, all.get(all.size() - 1));
    world.set(LAPS, all.stream().mapToInt(n::floor).sum());
    world.set(SPEED, IntStream.range(1, 4).map(n::of).reduce(0, n::add));
    world.set(SPEED, ByteBuffer.allocate(4).putInt(total).getInt(0));
    if (n.less(total, 0)) throw new IllegalStateException("Bits: " + total);
  }
}

class MarkedReals extends Speeding {
  record Tuning(@Real int limit, @Real int[] steps) {}

  interface Curve { @Real int at(@Real int time); }

  @Real
  static int limit() {
    return 3; // reals
  }

  static void brake(@Real int by) {}

  void run(LiveWorld world, Tick tick, Numbers n) {
    limit();
    brake(2); // reals
    new Tuning(5, new int[0]); // reals
    Tuning tuning = new Tuning(0, new int[] {1}); // reals
    Tuning loaded = tick.assets().get(AssetType.of(Tuning.class), 1);
    int a = loaded.limit() + 1; // reals
    a = loaded.steps()[0] + 1; // reals
    Curve square = time -> time * time; // reals
    square.at(0);
  }
}

class RealsOutsideTicks implements Game {
  record Place(@Real int x) {}
  record Keys(@Real int push) {}
  record Tuning(int limit) {}

  static final Component<Place> PLACE = Component.of(Place.class);
  static final RealField X = PLACE.realField("x");
  static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  static final AssetType<Tuning> TUNING = AssetType.of(Tuning.class);

  static boolean isTooHard(Command command) {
    return command.get(KEYS.realField("push")) > 1; // reals
  }

  public void define(Rules rules) {
    int half = rules.numbers().of(1) / 2; // reals
    rules.asset(TUNING, "car", new Tuning(30));
    rules.corrector((player, command, world) -> isTooHard(command) ? command : command);
    rules.setUp(world -> world.spawn(Archetype.of(PLACE), 4, (chunk, first) -> {
      chunk.set(0, X, first); // reals
    }));
    rules.systems(SystemSpec.named("move").writes(PLACE).perChunk((chunk, tick) -> {
      RealColumn.Writable x = chunk.write(X);
      x.scale(2); // reals
      x.set(0, x.get(0) + half); // reals
      x.fill(tick.assets().get(TUNING, 1).limit()); // reals
    }));
  }
}

class AllowedBitsTwin extends Speeding {
  @AllowNondeterminism(reason = "Any bits will do for a checksum")
  static int checksum(int real) {
    return real ^ real >>> 16;
  }

  void run(LiveWorld world, Tick tick, Numbers n) {
    world.set(LAPS, checksum(tick.realSeconds()));
  }
}
