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

class Clock extends Scoring {
  long score(LiveWorld world, Tick tick) {
    long now = System.nanoTime(); // clock
    return now + java.time.Instant.now().getEpochSecond(); // clock
  }
}

class ClockTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return java.time.Duration.ofMillis(tick.number() * 16).toSeconds();
  }
}

class FileRead extends Scoring {
  long score(LiveWorld world, Tick tick) throws Exception {
    System.out.println("reading"); // files
    return Files.readString(Path.of("level.txt")).length(); // files
  }
}

class FileReadTwin extends Scoring {
  static final String LEVEL = "#..#\n#..#";

  long score(LiveWorld world, Tick tick) {
    return LEVEL.lines().mapToInt(String::length).sum();
  }
}

class Network extends Scoring {
  long score(LiveWorld world, Tick tick) throws Exception {
    return new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), 9).getPort(); // network
  }
}

class NetworkTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return tick.command(0).orderCount();
  }
}

class Dice extends Scoring {
  long score(LiveWorld world, Tick tick) {
    long a = new Random().nextInt(6); // randomness
    long b = (long) (Math.random() * 6); // randomness
    long c = java.util.concurrent.ThreadLocalRandom.current().nextInt(6); // randomness
    List<Long> all = new ArrayList<>(List.of(a, b, c));
    Collections.shuffle(all); // randomness
    return all.getFirst();
  }
}

class DiceTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    Random random = new Random(tick.number());
    List<Integer> all = new ArrayList<>(List.of(random.nextInt(6), 7));
    Collections.shuffle(all, random);
    return all.getFirst();
  }
}

class Threads extends Scoring {
  long score(LiveWorld world, Tick tick) {
    new Thread(() -> {}).start(); // threads
    return LongStream.range(0, 9).parallel().sum(); // threads
  }
}

class ThreadsTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return LongStream.range(0, 9).sum();
  }
}

class StaticCounter extends Scoring {
  static long count;

  long score(LiveWorld world, Tick tick) {
    return ++count; // mutable-state
  }
}

class StaticCounterTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return world.get(Score.POINTS) + 1;
  }
}

class EnumHash extends Scoring {
  long score(LiveWorld world, Tick tick) {
    long a = System.identityHashCode(tick); // identity-hash
    return a + world.get(Score.SUIT).hashCode(); // identity-hash
  }
}

class EnumHashTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return world.get(Score.SUIT).ordinal() + world.get(Score.SUIT).name().hashCode();
  }
}

class SetOrder extends Scoring {
  static final Set<String> NAMES = Set.of("ash", "elm", "oak");

  long score(LiveWorld world, Tick tick) {
    long score = 0;
    for (String name : NAMES) { // unspecified-order
      score = score * 31 + name.charAt(0);
    }
    return score;
  }
}

class SetOrderTwin extends Scoring {
  static final Set<String> NAMES = new TreeSet<>(Set.of("ash", "elm", "oak"));

  long score(LiveWorld world, Tick tick) {
    long score = 0;
    for (String name : NAMES) {
      score = score * 31 + name.charAt(0);
    }
    return score;
  }
}

class Sine extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return Math.round(1000 * Math.sin(tick.number())); // platform-math
  }
}

class SineTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return Math.round(1000 * StrictMath.sin(Math.sqrt(tick.number() * tick.seconds())));
  }
}

class Drawing extends Scoring {
  long score(LiveWorld world, Tick tick) {
    long width = new java.awt.Rectangle(3, 4).width; // rendering
    return width + org.joml.Vector2i.lengthSquared(3, 4); // rendering
  }
}

class DrawingTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return tick.numbers().lengthSquared(tick.numbers().of(3), tick.numbers().of(4));
  }

  int draw() {
    return java.awt.Color.RED.getRGB();
  }
}

class Machine extends Scoring {
  long score(LiveWorld world, Tick tick) {
    long cores = Runtime.getRuntime().availableProcessors(); // environment
    return cores + "title".toUpperCase().hashCode(); // environment
  }
}

class MachineTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    if (tick.players() > 4) {
      throw new IllegalStateException("%d players at %s".formatted(tick.players(), new int[0]));
    }
    return "title".toUpperCase(Locale.ROOT).hashCode();
  }
}

class Unknown extends Scoring {
  static native long fromC();

  long score(LiveWorld world, Tick tick) throws Exception {
    long a = fromC(); // unknown-code
    long b = Absent.value(); // unknown-code
    return a + b + (long) Long.class.getMethod("signum", long.class).invoke(null, a); // unknown-code
  }
}

class UnknownTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return Long.signum(tick.number()) + java.math.BigInteger.TEN.pow(3).longValue();
  }
}

/** The tests delete its class file. */
class Absent {
  static long value() {
    return 1;
  }
}
