package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.graphics.Color;
import dev.gatun.ecs.WorldView;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.Fighter;
import dev.gatun.examples.brawl.rules.Fighters;
import dev.gatun.examples.brawl.rules.Round;
import dev.gatun.examples.brawl.rules.RoundView;
import dev.gatun.match.LinkFigures;
import dev.gatun.match.Match;
import dev.gatun.match.MatchFigures;
import dev.gatun.match.Member;
import dev.gatun.match.Session;
import dev.gatun.rollback.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The clock, each fighter's damage and stocks, and the network's figures. */
public final class Hud {
  private static final float CARD_WIDTH = 92;

  private Hud() {}

  static void draw(Canvas canvas, Simulation simulation) {
    WorldView world = simulation.view();
    int players = world.count(Fighters.ALL);
    for (int player = 0; player < players; player++) {
      float left = Canvas.WIDTH / 2 + (player - players / 2f) * (CARD_WIDTH + 8) + 4;
      drawCard(canvas, Fighters.of(world, Fighter.of(world, player)), left);
    }
    var round = RoundView.of(world);
    int seconds = Math.ceilDiv(round.ticksLeft(), Brawl.TICKS_PER_SECOND);
    String clock = String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    canvas.line(clock, Canvas.HEIGHT - 14, 2, seconds <= 10 ? Color.SCARLET : Color.WHITE);

    long count = Math.ceilDiv(Round.COUNTDOWN_TICKS - simulation.tick(), Brawl.TICKS_PER_SECOND);
    if (round.over() && round.winner() == Round.NOBODY) {
      canvas.line("A draw", 205, 4, Color.WHITE);
    } else if (round.over()) {
      Critter winner = Critter.of(round.winner());
      canvas.line(winner + " wins!", 205, 4, winner.colour());
    } else if (count >= 0) {
      canvas.line(count > 0 ? Long.toString(count) : "Brawl!", 190, 6, Canvas.GOLD);
    }
  }

  private static void drawCard(Canvas canvas, Fighters fighter, float left) {
    Critter critter = Critter.of(fighter.player());
    canvas.tint(Canvas.INK, 0.8f).box(left, 5, CARD_WIDTH, 32);
    canvas.tint(critter.colour()).box(left, 5, CARD_WIDTH, 1.5f);
    critter.drawPortrait(canvas, left + 17, 23, 1.5f);
    if (fighter.stocks() == 0) {
      canvas.text("out", left + 36, 27, 2, Color.GRAY);
    } else {
      Color heat = Color.WHITE.cpy().lerp(Canvas.GOLD, Math.min(1, fighter.damage() / 50f));
      heat.lerp(Color.SCARLET, Math.clamp((fighter.damage() - 50) / 70f, 0, 1));
      canvas.text(fighter.damage() + "%", left + 36, 27, 2, heat);
    }
    canvas.tint(critter.colour());
    for (int stock = 0; stock < fighter.stocks(); stock++) {
      canvas.sprite("heart", left + 39.5f + stock * Math.min(8, 52f / fighter.stocks()), 12, 1);
    }
  }

  /** This peer's rollbacks, and a line for each of its connections. */
  public static void drawNetwork(Canvas canvas, Session session, Match match) {
    MatchFigures figures = match.figures();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "rollback %d  ahead %+.1f  delay %d ms",
            figures.recentRollback(),
            figures.frameAdvantage(),
            figures.inputDelay().toMillis()));
    for (Member member : session.members()) {
      session.figures(member.peer()).ifPresent(link -> lines.add(describe(member, link)));
    }
    canvas
        .tint(Canvas.INK, 0.6f)
        .box(3, Canvas.HEIGHT - 6 - 8 * lines.size(), 204, 3 + 8 * lines.size());
    for (int i = 0; i < lines.size(); i++) {
      canvas.text(lines.get(i), 6, Canvas.HEIGHT - 8.25f - 8 * i, 0.75f, Color.WHITE);
    }
  }

  private static String describe(Member member, LinkFigures link) {
    return String.format(
        Locale.ROOT,
        "%.6s %d ms  jitter %d  loss %.0f%%  %.1f kB/s",
        member.name(),
        link.roundTrip().toMillis(),
        link.jitter().toMillis(),
        100 * link.loss(),
        (link.bytesSentPerSecond() + link.bytesReceivedPerSecond()) / 1000.0);
  }
}
