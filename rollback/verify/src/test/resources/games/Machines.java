package games;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.ecs.*;
import dev.gatun.ecs.input.*;
import dev.gatun.ecs.math.*;
import dev.gatun.ecs.schema.*;
import dev.gatun.rollback.*;
import java.lang.foreign.*;
import java.nio.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;
import jdk.incubator.vector.*;

class VectorWidth extends Scoring {
  static final VectorSpecies<Integer> KEPT = IntVector.SPECIES_PREFERRED; // environment

  long score(LiveWorld world, Tick tick) {
    long lanes = KEPT.length();
    lanes += FloatVector.SPECIES_PREFERRED.length(); // environment
    lanes += ByteVector.SPECIES_MAX.length(); // environment
    lanes += VectorSpecies.ofPreferred(int.class).length(); // environment
    lanes += VectorSpecies.ofLargestShape(int.class).length(); // environment
    lanes += VectorShape.preferredShape().vectorBitSize(); // environment
    lanes += VectorShape.S_Max_BIT.vectorBitSize(); // environment
    return lanes + FloatVector.SPECIES_128.zero().reduceLanesToLong(VectorOperators.ADD); // platform-math
  }
}

class Formats extends Scoring {
  static final String BANNER = String.format(Locale.ROOT, "%d%n", 1); // environment

  static String format(String format) {
    return String.format(Locale.ROOT, format, 1); // environment
  }

  long score(LiveWorld world, Tick tick) {
    String text = BANNER + format("%n");
    text += String.format(Locale.ROOT, tick.players() > 1 ? "a" : "a%n"); // environment
    text += String.format(Locale.ROOT, "%1$tH", tick.number()); // environment
    text += String.format(Locale.ROOT, "%h", Suit.CLUBS); // identity-hash
    text += String.format(Locale.GERMANY, "%,d", 1000); // environment
    text += Locale.ROOT.getDisplayName(); // environment
    text += IntStream.of(1).summaryStatistics().toString(); // environment
    byte[] bytes = text.getBytes(); // environment
    return new String(bytes).length(); // environment
  }
}

class FormatsTwin extends Scoring {
  static final String LINE = "%5d%%n %s\n";

  long score(LiveWorld world, Tick tick) {
    assert tick.players() > 0;
    String text = String.format(Locale.ROOT, LINE, tick.number(), "é");
    return new String(text.getBytes(UTF_8), UTF_8).hashCode();
  }
}

class Processor extends Scoring {
  long score(LiveWorld world, Tick tick) {
    float nan = 0f / (tick.players() - 1);
    long a = Float.floatToRawIntBits(nan); // platform-math
    a += (long) Math.copySign(1f, nan); // platform-math
    a += (long) new SplittableRandom(1).nextGaussian(); // platform-math
    a += (long) new Random(1).nextExponential(); // platform-math
    a += ByteBuffer.allocate(4).putInt(0, 1).order(ByteOrder.nativeOrder()).getInt(); // environment
    a += new AtomicInteger().weakCompareAndSetPlain(0, 1) ? 1 : 0; // environment
    a += ValueLayout.ADDRESS.byteSize(); // identity-hash
    a += Arena.ofAuto().allocate(8).maxByteAlignment(); // identity-hash
    a += ByteBuffer.allocateDirect(8).alignmentOffset(0, 64); // identity-hash
    return a + StreamSupport.stream(List.of(1).spliterator(), true).count(); // threads
  }
}

class ProcessorTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    float nan = 0f / (tick.players() - 1);
    long a = Float.floatToIntBits(nan) + (long) StrictMath.copySign(1f, nan);
    a += (long) (100 * new Random(1).nextGaussian());
    a += ByteBuffer.allocate(4).putInt(0, 1).order(ByteOrder.LITTLE_ENDIAN).getInt();
    return a + StreamSupport.stream(List.of(1).spliterator(), false).count();
  }
}

class JvmSettings extends Scoring {
  static int depth() {
    try {
      return depth() + 1;
    } catch (StackOverflowError full) {
      return 0; // environment
    }
  }

  long score(LiveWorld world, Tick tick) {
    Integer one = 1000 + tick.players();
    Integer other = 1000 + tick.players();
    long a = one == other ? 1 : depth(); // identity-hash
    a += Suit.CLUBS.name().toLowerCase(Locale.ROOT) != "clubs" ? 1 : 0; // identity-hash
    a += Scoring.class.desiredAssertionStatus() ? 1 : 0; // environment
    a += Numbers.checksOverflow() ? 1 : 0; // environment
    try {
      return a / (tick.players() - 1);
    } catch (ArithmeticException failure) {
      return failure.getMessage() == null ? 0 : 1; // environment
    }
  }
}

class ChosenByTheMachine extends Scoring {
  static final int BY_CHOICE = System.getProperty("easy") != null ? 1 : 2; // environment
  static final int BY_COUNT = count();
  static final int BY_RETURN = early();
  static final int BY_COPY = copied(1, 2);

  static int count() {
    int count = 0;
    while (count < Runtime.getRuntime().availableProcessors()) count++; // environment
    return count;
  }

  static int early() {
    if (System.nanoTime() > 0) return 1; // clock
    return 2;
  }

  static int copied(int a, int b) {
    int chosen = a;
    if (Math.random() < 0.5) chosen = b; // randomness
    return chosen;
  }

  long score(LiveWorld world, Tick tick) {
    return BY_CHOICE + BY_COUNT + BY_RETURN + BY_COPY;
  }
}

class SystemChosenByTheMachine implements Game {
  public void define(Rules rules) {
    if (Boolean.getBoolean("cheats")) { // environment
      rules.systems(Scoring.system(tick -> 1));
    }
  }
}

class LoadedByTheMachineTwin implements Game {
  record Level(int size) {}

  static final AssetType<Level> LEVEL = AssetType.of(Level.class);

  static class Loader {
    void load(Rules rules, int index) {
      rules.asset(LEVEL, "level" + index, new Level(rules.players()));
    }
  }

  public void define(Rules rules) {
    int points = 3;
    if (Boolean.getBoolean("verbose")) System.out.println("Loading");
    if (System.getProperty("java.home") == null) throw new IllegalStateException("No home");
    Loader loader = new Loader();
    for (int i = 0; i < Integer.getInteger("levels", 2); i++) loader.load(rules, i);
    rules.systems(Scoring.system(tick -> points + rules.seed()));
  }
}

class HiddenWrites extends Scoring {
  record Keys(int stick) {}

  static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  private static final Command LAST = new Command(KEYS);
  private static final Map<Long, Long> RECENT = new LinkedHashMap<>(16, 0.75f, true);
  private static final int[] GROWN = grown();

  static int[] grown() {
    int size = 0;
    size++;
    return new int[size];
  }

  long score(LiveWorld world, Tick tick) {
    LAST.set(KEYS.intField("stick"), 1); // mutable-state
    GROWN[0]++; // mutable-state
    return RECENT.getOrDefault(tick.number(), 0L); // mutable-state
  }
}

class HiddenWritesTwin extends Scoring {
  private static final Map<Long, Long> TABLE = new LinkedHashMap<>(16, 0.75f, false);

  long score(LiveWorld world, Tick tick) {
    new Command(HiddenWrites.KEYS).set(HiddenWrites.KEYS.intField("stick"), 1);
    return TABLE.getOrDefault(tick.number(), 0L);
  }
}
