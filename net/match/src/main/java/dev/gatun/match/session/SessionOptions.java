package dev.gatun.match.session;

import dev.gatun.match.Match;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Predictor;
import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.rollback.AppBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a {@code SessionBuilder} has been told. Its methods say what each means. */
public final class SessionOptions extends ConnectionOptions {
  public final Function<MatchSettings, AppBuilder> games;

  /** Makes the public form of a match. */
  final BiFunction<Role, MatchRound, Match> matches;

  public @Nullable Duration inputDelay;
  public @Nullable Duration predictionLimit;
  public OptionalDouble predictionRadius = OptionalDouble.empty();
  public Predictor predictor = (_, _, _) -> {};
  public int startWith = Integer.MAX_VALUE;
  public boolean agreesAtOnce = true;
  public boolean guestsMayPause;
  public boolean resumesAfterDesync = true;
  public @Nullable Path dumpFolder;
  public Consumer<? super SessionEvent> listener = _ -> {};

  public SessionOptions(
      Function<MatchSettings, AppBuilder> games, BiFunction<Role, MatchRound, Match> matches) {
    this.games = games;
    this.matches = matches;
    maxSpectators = Session.MAX_MEMBERS;
  }
}
