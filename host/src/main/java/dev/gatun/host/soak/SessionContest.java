package dev.gatun.host.soak;

import dev.gatun.host.network.Participant;
import dev.gatun.host.server.HostedMatch;
import dev.gatun.host.server.SessionMatch;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lockstep, peer rollback or server mode. A guest is right if it has the replay's hash. */
public record SessionContest(
    MatchSettings settings, Supplier<AppBuilder> games, Optional<Bot.Provider> bots)
    implements Contest {
  @Override
  public String mode() {
    return settings.mode().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public int players() {
    return settings.players();
  }

  private SessionBuilder session(String token) {
    return Session.builderFor(_ -> games.get())
        .token(token)
        .timeout(FaultyClient.TIMEOUT)
        .patience(FaultyClient.PATIENCE);
  }

  @Override
  public HostedMatch host(HostedMatch.Opening opening, long seed, String token) {
    SessionBuilder session = session(token).localPlayers(0).startWith(1);
    return new SessionMatch(opening, session, settings.withSeed(seed), bots, Long.MAX_VALUE);
  }

  @Override
  public Client join(
      Transport transport, String token, OptionalInt seat, Consumer<String> onDesync) {
    return new Peer(
        new Participant(
            session(token).playAs(seat.stream().toArray()),
            _ -> bots,
            event -> {
              if (event instanceof SessionEvent.Desynced) {
                Participant.describe(event).ifPresent(onDesync);
              }
            },
            builder -> builder.join(transport, System::nanoTime)));
  }

  private record Peer(Participant guest) implements Client {
    @Override
    public void frame(long elapsedNanos) {
      guest.frame(elapsedNanos);
    }

    @Override
    public boolean isPlaying() {
      return guest.session().state() == Session.State.PLAYING;
    }

    @Override
    public boolean isOver() {
      return guest.isOver();
    }

    @Override
    public long confirmedTick() {
      return guest.session().match() == null ? -1 : guest.match().confirmedTick();
    }

    @Override
    public long rollbacks() {
      return guest.session().match() == null ? 0 : guest.match().figures().rollbacks();
    }

    @Override
    public Optional<String> differenceFrom(Simulation truth) {
      return guest.match().history().hash(truth.tick()) == truth.hash()
          ? Optional.empty()
          : Optional.of("its hash is not the replay's");
    }

    @Override
    public void close() {
      guest.close();
    }
  }
}
