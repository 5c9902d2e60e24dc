package dev.gatun.verify;

import dev.gatun.replay.Difference;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.BotPlayers;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays a game in two worlds. One runs straight through. The other rolls back after every tick and
 * reruns. At random it first mispredicts those ticks, and forgets its derived resources. Every
 * state of the two must agree, and history must have recorded every write. A game that allows
 * prediction areas is also played in random ones, and its confirmed states must agree. One thread
 * at a time may use it. In a test:
 *
 * {@snippet :
 * SyncTest.of(App.builder(new MyGame()).players(2)).bots(new MyBots()).run(600).assertPassed();
 * }
 */
public final class SyncTest {
  /** The furthest rollback. */
  public static final int MAX_DISTANCE = 1024;

  private final AppBuilder builder;
  private Bot.@Nullable Provider bots;
  private boolean comparesSelective = true;
  private int leastDistance = 1;
  private int mostDistance = 12;
  private LongConsumer progress = _ -> {};

  private SyncTest(AppBuilder builder) {
    this.builder = builder.copy();
  }

  /** A test of the match that {@code builder} describes. Its seed also seeds the test. */
  public static SyncTest of(AppBuilder builder) {
    return new SyncTest(builder);
  }

  /** Lets bots play. Without them nobody does, and most of a game's code never runs. */
  public SyncTest bots(Bot.Provider bots) {
    this.bots = Objects.requireNonNull(bots, "bots");
    return this;
  }

  /** Sets the range from which each rollback's ticks are drawn. The default is 1 to 12. */
  public SyncTest distance(int least, int most) {
    if (least < 1 || least > most || most > MAX_DISTANCE) {
      throw new IllegalArgumentException(
          "A rollback's distance must be a range within 1 to "
              + MAX_DISTANCE
              + ", not "
              + least
              + " to "
              + most
              + ".");
    }
    leastDistance = least;
    mostDistance = most;
    return this;
  }

  /**
   * Sets whether a third world takes the same mispredictions and corrections by selective
   * resimulation, and must agree too. That finds what systems read without declaring it. By default
   * there is one, whatever the builder says.
   */
  public SyncTest compareSelective(boolean compare) {
    comparesSelective = compare;
    return this;
  }

  /** Tells {@code progress} of each state that has passed. */
  public SyncTest progress(LongConsumer progress) {
    this.progress = Objects.requireNonNull(progress, "progress");
    return this;
  }

  /** Runs up to state {@code ticks}, or to the first fault. */
  public SyncReport run(long ticks) {
    if (ticks < 0) {
      throw new IllegalArgumentException(
          "A sync test cannot run " + ticks + " ticks. Give 0 or more.");
    }
    builder.historyTicks(mostDistance + 1).selectiveResimulation(false);
    try (App straight = builder.build();
        App rewound = builder.build();
        SelectiveWorld selective = comparesSelective ? new SelectiveWorld(builder) : null;
        AreaWorld areas =
            straight.predictionAreas().isSupported() ? new AreaWorld(builder) : null) {
      return play(straight, rewound, selective, areas, ticks);
    }
  }

  private SyncReport play(
      App straight,
      App rewound,
      @Nullable SelectiveWorld selective,
      @Nullable AreaWorld areas,
      long ticks) {
    SyncPair pair = new SyncPair(straight, rewound);
    SplittableRandom random = new SplittableRandom(straight.settings().seed());
    BotPlayers players = bots == null ? null : new BotPlayers(bots, straight);
    Difference fault = pair.compare();
    while (fault == null
        && straight.tick() < ticks
        && (selective == null || selective.fault() == null)
        && (areas == null || areas.fault() == null)) {
      if (players != null) {
        players.play();
      }
      fault = pair.stepBoth();
      if (fault == null) {
        long from = Math.max(0, straight.tick() - random.nextInt(leastDistance, mostDistance + 1));
        if (random.nextBoolean()) {
          pair.mispredict(from, random);
          if (pair.unrecorded() != null) {
            break;
          }
          follow(selective, rewound);
          SyncPair.correctCommands(straight, rewound, from);
        }
        rewound.restore(from);
      }
      while (fault == null && rewound.tick() < straight.tick()) {
        if (random.nextInt(4) == 0) {
          rewound.invalidateDerived();
        }
        fault = pair.stepRewound();
      }
      if (fault == null) {
        follow(selective, straight);
      }
      if (fault == null && areas != null) {
        areas.follow(straight);
      }
      progress.accept(straight.tick());
    }
    Difference unrecorded = pair.unrecorded();
    fault = unrecorded != null ? unrecorded : fault;
    // A game that fails whole reruns fails selective ones too, and the first fault says more.
    Difference selectiveFault = fault != null || selective == null ? null : selective.fault();
    fault = fault != null ? fault : selectiveFault;
    Difference areaFault = fault != null || areas == null ? null : areas.fault();
    return new SyncReport(
        straight.tick(),
        rewound.statistics().rollbacks(),
        selective == null ? 0 : selective.rollbacks(),
        straight.hash(),
        fault != null ? fault : areaFault,
        selectiveFault != null,
        unrecorded != null,
        areas == null ? 0 : areas.partialTicks(),
        areaFault != null);
  }

  private static void follow(@Nullable SelectiveWorld selective, App whole) {
    if (selective != null) {
      selective.follow(whole);
    }
  }
}
