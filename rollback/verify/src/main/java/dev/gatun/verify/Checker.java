package dev.gatun.verify;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.rollback.Game;
import dev.gatun.verify.flow.Analysis;
import java.util.Objects;

/**
 * Reads the bytecode of a game's systems and set-up steps, and of all that they call, and finds
 * what could make two runs differ. It also finds reals and plain numbers that are taken for each
 * other. It runs no system. Any thread may call these methods. In a test:
 *
 * {@snippet :
 * Checker.check(new MyGame()).assertPassed();
 * }
 */
public final class Checker {
  private Checker() {}

  /**
   * Checks a game for the default number mode, floats: strict-float, unless it {@link
   * Game#isFixedOnly}.
   */
  public static CheckReport check(Game game) {
    return check(game, Numbers.floats());
  }

  /** Checks a game with the profile that suits the number mode it will run in. */
  public static CheckReport check(Game game, Numbers numbers) {
    return check(game, game.isFixedOnly() ? Profile.FIXED_ONLY : Profile.of(numbers));
  }

  /**
   * Checks a game with the given profile.
   *
   * @throws IllegalArgumentException if the game's class loader does not offer its class file, or
   *     the game is too large to check
   */
  public static CheckReport check(Game game, Profile profile) {
    return Analysis.check(
        Objects.requireNonNull(game, "game"), Objects.requireNonNull(profile, "profile"));
  }
}
