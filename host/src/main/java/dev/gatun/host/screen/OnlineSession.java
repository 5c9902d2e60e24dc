package dev.gatun.host.screen;

import dev.gatun.frame.SimulationSettings;
import dev.gatun.host.cli.StopSignal;
import dev.gatun.host.network.Participant;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A match with other people, as the player and the editor see it. */
public record OnlineSession(
    Participant guest, boolean botPlays, Supplier<String> latestNews, StopSignal interruption)
    implements ShownGame {
  @Override
  public Simulation simulation() {
    return guest.match();
  }

  @Override
  public int player() {
    List<Integer> players = guest.match().localPlayers();
    return players.isEmpty() ? SimulationSettings.SPECTATOR : players.getFirst();
  }

  @Override
  public List<String> status() {
    String link =
        guest
            .session()
            .figures(Transport.HOST)
            .map(
                figures ->
                    String.format(
                        Locale.ROOT,
                        ", %d ms, %.0f%% lost",
                        figures.roundTrip().toMillis(),
                        100 * figures.loss()))
            .orElse("");
    String state = guest.session().state().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return List.of("network " + state + link, latestNews.get());
  }

  @Override
  public WorkDone work() {
    return WorkDone.of(guest.match().statistics());
  }

  @Override
  public int ticksPerSecond() {
    return guest.match().settings().ticksPerSecond();
  }

  @Override
  public boolean beforeTicks(long elapsedNanos) {
    if (botPlays) {
      guest.playBots();
    }
    return !botPlays;
  }

  @Override
  public boolean canPause() {
    return false;
  }

  @Override
  public boolean isOver() {
    return guest.isOver() || interruption.hasCome();
  }

  @Override
  public void close() {
    guest.close();
  }
}
