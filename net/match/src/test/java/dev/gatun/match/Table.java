package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Sessions on a simulated network, played at random. Each tick that any peer confirms is checked
 * against a plain app that ran the host's commands straight through.
 */
final class Table implements AutoCloseable {
  static final long FRAME_NANOS = 16_666_667;
  static final Conditions STEADY =
      Conditions.PERFECT.withLatency(Duration.ofMillis(80), Duration.ZERO);
  static final Conditions ROUGH =
      Conditions.PERFECT
          .withLatency(Duration.ofMillis(150), Duration.ofMillis(30))
          .withLoss(0.1)
          .withDisorder(0.05, 0.05);

  final class Peer {
    final Fold game = new Fold();
    final List<SessionEvent> events = new ArrayList<>();
    final TreeMap<Long, Long> hashes = new TreeMap<>();
    final Transport transport;
    Session session;
    boolean frozen;
    boolean playing = true;
    double clockRate = 1;
    int jumps;
    private long played = -1;
    private List<Integer> players = List.of();

    Peer(Transport transport) {
      this.transport = transport;
      game.ticksPerSecond = ticksPerSecond;
      game.more = moreRules;
    }

    Match match() {
      return session.match();
    }

    <E> List<E> events(Class<E> kind) {
      return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private void hear(SessionEvent event) {
      events.add(event);
      if (event instanceof SessionEvent.Started(Match match)) {
        players = match.localPlayers();
      }
      if (event instanceof SessionEvent.SeatsChanged && match() != null) {
        players = match().localPlayers();
      }
      if (event instanceof SessionEvent.Started(Match match) && audits) {
        hashes.clear();
        if (this == host()) {
          startBaseline(match);
        }
        match.addListener(
            new TickListener() {
              @Override
              public void confirmed(long tick) {
                hashes.put(tick + 1, match.history().hash(tick + 1));
              }
            });
      }
    }

    private void frame() {
      Match match = match();
      if (match == null) {
        session.poll();
        return;
      }
      if (playing && match.inputsTaken() >= 0 && match.inputsTaken() != played) {
        played = match.inputsTaken();
        for (int i = 0; i < players.size(); i++) {
          play(match.input(players.get(i)));
        }
      }
      match.advanceNanos((long) (FRAME_NANOS * clockRate));
    }

    private void play(PendingInput input) {
      if (random.nextInt(6) == 0) {
        input.set(Fold.STICK, random.nextInt(200));
      }
      if (random.nextInt(10) == 0) {
        input.set(Fold.JUMP, 1).set(Fold.FIRE, spawns);
        jumps++;
      }
      if (random.nextInt(50) == 0) {
        // Up to 1,600 bytes, which is more than a datagram holds.
        Order order = input.addOrder(Fold.MOVE);
        for (int items = random.nextInt(200); items > 0; items--) {
          order.addItem().set(Fold.UNITS, Fold.scatteredHandle(items));
        }
      }
    }
  }

  final SimulatedNetwork network;
  final List<Peer> peers = new ArrayList<>();
  final MatchSettings settings;
  final SplittableRandom random;
  final List<Long> baselineHashes = new ArrayList<>();
  int ticksPerSecond = 60;
  boolean audits = true;
  boolean spawns = true;
  boolean someAreSelective = true;
  Consumer<Rules> moreRules = _ -> {};
  long frames;
  UnaryOperator<SessionBuilder> everyone = builder -> builder.timeout(Duration.ofSeconds(2));
  UnaryOperator<Transport> wrap = transport -> transport;
  private App baseline;

  Table(long seed, Conditions conditions, Mode mode, int players) {
    this(seed, conditions, MatchSettings.of("fold", mode, players));
  }

  Table(long seed, Conditions conditions, MatchSettings settings) {
    network = new SimulatedNetwork(seed, conditions);
    random = new SplittableRandom(seed);
    this.settings = settings;
  }

  /** Adds the host, if there is none yet, and otherwise a guest. */
  Peer add(BiConsumer<SessionBuilder, Fold> choices) {
    Peer peer = new Peer(peers.isEmpty() ? network.host() : network.addGuest());
    // Peers need not agree on selective resimulation, so every other one has it.
    SessionBuilder plain =
        peers.size() % 2 == 0 || !someAreSelective
            ? Session.builder(peer.game)
            : Session.builderFor(_ -> App.builder(peer.game).selectiveResimulation(true));
    SessionBuilder builder =
        everyone.apply(plain.seatKey("the key of peer " + peers.size()).onEvent(peer::hear));
    choices.accept(builder, peer.game);
    Transport transport = wrap.apply(peer.transport);
    peer.session =
        peers.isEmpty()
            ? builder.host(transport, network::nanoTime, settings)
            : builder.join(transport, network::nanoTime);
    peers.add(peer);
    return peer;
  }

  Peer add() {
    int player = peers.size();
    return add((builder, _) -> builder.playAs(player));
  }

  Peer addSpectator() {
    return add((builder, _) -> builder.localPlayers(0));
  }

  /** Fills every seat with a peer of the same number, and runs until all play. */
  Table start() {
    while (peers.size() < settings.players()) {
      add();
    }
    until(() -> peers.stream().allMatch(peer -> peer.session.state() == Session.State.PLAYING));
    return this;
  }

  Peer host() {
    return peers.getFirst();
  }

  Peer peer(int number) {
    return peers.get(number);
  }

  private void startBaseline(Match match) {
    if (baseline != null) {
      baseline.close();
    }
    Fold game = new Fold();
    game.ticksPerSecond = ticksPerSecond;
    game.more = moreRules;
    baseline = match.matchSettings().configure(App.builder(game)).historyTicks(2).build();
    baselineHashes.clear();
    baselineHashes.add(baseline.hash());
    match.addListener(
        new TickListener() {
          @Override
          public void confirmed(long tick) {
            for (int player = Tick.HOST; player < baseline.players(); player++) {
              baseline.record(player, match.command(player, tick));
            }
            baseline.step();
            baselineHashes.add(baseline.hash());
          }
        });
  }

  void frame() {
    frames++;
    network.advanceNanos(FRAME_NANOS);
    for (int i = 0; i < peers.size(); i++) {
      if (!peers.get(i).frozen) {
        peers.get(i).frame();
      }
    }
  }

  void run(int count) {
    for (int i = 0; i < count; i++) {
      frame();
    }
  }

  void until(BooleanSupplier done) {
    for (int waited = 0; !done.getAsBoolean(); waited++) {
      assertThat(waited).as(this::describe).isLessThan(3000);
      frame();
    }
  }

  private String describe() {
    return "frames without the awaited progress, with "
        + peers.stream()
            .map(
                peer ->
                    "\n"
                        + peer.session.state()
                        + (peer.match() == null
                            ? ""
                            : " at " + peer.match().confirmedTick() + "/" + peer.match().tick())
                        + " after "
                        + peer.events.subList(
                            Math.max(0, peer.events.size() - 5), peer.events.size()))
            .toList();
  }

  /** Lets the last input land, ends the match, and checks every peer that is still there. */
  void finish() {
    peers.forEach(peer -> peer.playing = false);
    run(60);
    host().session.endAt(0);
    awaitEnd();
  }

  void awaitEnd() {
    List<Peer> present =
        peers.stream()
            .filter(peer -> !peer.frozen && peer.session.state() != Session.State.CLOSED)
            .toList();
    until(() -> present.stream().allMatch(peer -> peer.session.state() == Session.State.ENDED));
    long end = baselineHashes.size() - 1L;
    for (Peer peer : present) {
      assertThat(peer.events(SessionEvent.Ended.class).getLast())
          .isEqualTo(new SessionEvent.Ended(end, baselineHashes.getLast()));
      assertThat(peer.match().confirmedTick()).isEqualTo(end);
      assertThat(peer.match().hash()).isEqualTo(baselineHashes.getLast());
      peer.hashes.forEach(
          (state, hash) ->
              assertThat(hash)
                  .as("state %d", state)
                  .isEqualTo(baselineHashes.get(state.intValue())));
    }
  }

  int total(IntField field) {
    return host().match().view().get(field);
  }

  int jumpsEntered() {
    return peers.stream().mapToInt(peer -> peer.jumps).sum();
  }

  @Override
  public void close() {
    peers.forEach(peer -> peer.session.close());
    if (baseline != null) {
      baseline.close();
    }
  }
}
