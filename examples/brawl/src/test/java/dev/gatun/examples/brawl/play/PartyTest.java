package dev.gatun.examples.brawl.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.WorldView;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.Fighter;
import dev.gatun.examples.brawl.rules.Fighters;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sessions on a simulated network with a round trip of 100 ms and some loss. */
class PartyTest {
  private static final long FRAME_NANOS = 16_666_667;
  private static final MatchSettings LOBBY =
      MatchSettings.of(Brawl.NAME, Mode.ROLLBACK, Brawl.MAX_PLAYERS).withOption("seconds", "6");

  @TempDir Path folder;

  private final SimulatedNetwork network =
      new SimulatedNetwork(
          1, Conditions.PERFECT.withLatency(Duration.ofMillis(100), Duration.ZERO).withLoss(0.05));
  private final List<Party> parties = new ArrayList<>();
  private final List<String> news = new ArrayList<>();
  private final Device runsLeft = new Device(button -> button == Button.LEFT);
  private final Device idles = new Device(_ -> false);

  private Party add(String name, Function<SessionBuilder, Session> open) {
    parties.add(
        new Party(
            builder -> open.apply(builder.name(name)),
            new Replays(folder.resolve(name)),
            news::add));
    return parties.getLast();
  }

  private Party host() {
    return add("host", builder -> builder.host(network.host(), network::nanoTime, LOBBY));
  }

  private Party guest() {
    Party guest = add("guest", builder -> builder.join(network.addGuest(), network::nanoTime));
    until(() -> guest.offered() != null);
    return guest;
  }

  private void until(BooleanSupplier condition) {
    for (int frame = 0; !condition.getAsBoolean(); frame++) {
      assertThat(frame).as("frames, with %s", news).isLessThan(2000);
      runsLeft.poll();
      network.advanceNanos(FRAME_NANOS);
      parties.forEach(party -> party.advanceNanos(FRAME_NANOS));
    }
  }

  private void untilAll(Session.State state) {
    until(() -> parties.stream().allMatch(party -> party.session().state() == state));
  }

  private static int stocks(Party party, int player) {
    WorldView world = party.session().match().view();
    return Fighters.of(world, Fighter.of(world, player)).stocks();
  }

  @AfterEach
  void close() {
    parties.forEach(Party::close);
  }

  @Test
  void peopleAndABotPlayARoundAndARematchAndEachIsRecorded() throws IOException {
    Party host = host();
    Party guest = guest();
    host.sit(idles);
    guest.sit(runsLeft);
    until(() -> host.seated() == 2);
    host.addBot();
    for (String stage : List.of("meadow", "bridge")) {
      host.offer(host.seated(), stage);
      untilAll(Session.State.PLAYING);
      assertThat(IntStream.range(0, 3).mapToObj(host::name)).containsExactly("you", "guest", "bot");
      untilAll(Session.State.ENDED);
      assertThat(stocks(host, 1)).as("the guest, who ran off the stage").isLessThan(3);
      try (Replay replay = Replay.open(new Replays(folder.resolve("guest")).latest());
          Playback playback = replay.play(App.builder(new Brawl()), replay.lastTick())) {
        assertThat(replay.fingerprint().options()).containsEntry("stage", stage);
        assertThat(playback.simulation().hash()).isEqualTo(host.session().match().hash());
      }
    }
  }

  @Test
  void aGuestWhoDropsGetsTheSameFighterBack() {
    Party host = host();
    Party guest = guest();
    host.sit(idles);
    guest.sit(runsLeft);
    until(() -> host.seated() == 2);
    host.session().offer(LOBBY.withPlayers(2).withOption("seconds", "60"));
    untilAll(Session.State.PLAYING);
    network.setOutage(1, true);
    until(() -> host.seated() == 1);
    network.setOutage(1, false);
    untilAll(Session.State.ENDED);
    assertThat(stocks(host, 1)).isZero();
    assertThat(guest.name(1)).isEqualTo("you");
  }

  @Test
  void seatsAreTakenAndGivenUpAndAPausedRoundCanBeEnded() {
    Party party = add("here", builder -> builder.hostLocally(network::nanoTime, LOBBY));
    for (Device device : List.of(idles, idles, runsLeft)) {
      party.sit(device);
      party.advanceNanos(0);
    }
    party.addBot();
    party.stand(idles);
    assertThat(IntStream.range(0, 4).mapToObj(party::name)).containsExactly("", "you", "bot", "");
    party.offer(2, "towers");
    untilAll(Session.State.PLAYING);
    until(() -> party.session().match().tick() > 200);
    party.session().pause();
    untilAll(Session.State.PAUSED);
    party.session().endAt(0);
    untilAll(Session.State.ENDED);
  }

  @Test
  void aRoundThatCannotBeRecordedIsStillPlayed() throws IOException {
    Files.createFile(folder.resolve("here"));
    Party party =
        add("here", builder -> builder.hostLocally(network::nanoTime, LOBBY.withPlayers(2)));
    party.addBot();
    party.addBot();
    untilAll(Session.State.ENDED);
    assertThat(news).anyMatch(line -> line.startsWith("This round has no replay"));
  }
}
