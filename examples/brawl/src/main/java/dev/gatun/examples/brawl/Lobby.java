package dev.gatun.examples.brawl;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import dev.gatun.examples.brawl.play.Button;
import dev.gatun.examples.brawl.play.Device;
import dev.gatun.examples.brawl.play.Devices;
import dev.gatun.examples.brawl.play.Party;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.Stage;
import dev.gatun.examples.brawl.view.Canvas;
import dev.gatun.examples.brawl.view.Critter;
import dev.gatun.examples.brawl.view.Scenery;
import dev.gatun.match.MatchSettings;
import dev.gatun.quic.Invite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where people take seats, and the host adds bots, picks the stage and starts. */
final class Lobby {
  private static final List<String> CONTROLS =
      List.of(
          "          move    jump   attack  heavy   shield",
          "keys      WASD    space  F       G       H     ",
          "keys      arrows  M      comma   period  slash ",
          "gamepad   stick   A      X       B       bumper");

  private final BrawlWindow window;
  private final Party party;
  private final @Nullable Invite invite;
  private final Map<String, Stage> stages = new HashMap<>();

  Lobby(BrawlWindow window, Party party, @Nullable Invite invite) {
    this.window = window;
    this.party = party;
    this.invite = invite;
    if (invite != null) {
      IO.println("Invite: " + invite);
      Gdx.app.getClipboard().setContents(invite.toString());
    }
  }

  static String stage(MatchSettings settings, int later) {
    int now = Stage.NAMES.indexOf(settings.options().getOrDefault("stage", Stage.NAMES.getFirst()));
    return Stage.NAMES.get(Math.floorMod(now + later, Stage.NAMES.size()));
  }

  void frame(Canvas canvas, MatchSettings settings) {
    draw(canvas, settings);
    Devices devices = window.devices;
    for (Device device : devices.all()) {
      if (device.wasPressed(Button.HEAVY)) {
        party.stand(device);
      }
    }
    if (!party.isHost()) {
      return;
    }
    int turn = devices.step(Button.LEFT, Button.RIGHT);
    if (devices.wasPressed(Button.UP)) {
      party.addBot();
    } else if (devices.wasPressed(Button.DOWN)) {
      party.removeBot();
    } else if (turn != 0) {
      party.offer(Brawl.MAX_PLAYERS, stage(settings, turn));
    } else if (devices.wasPressed(Button.START) && party.seated() >= 2) {
      party.offer(party.seated(), stage(settings, 0));
    }
  }

  private void draw(Canvas canvas, MatchSettings settings) {
    String stage = stage(settings, 0);
    Scenery.drawBackdrop(canvas, stages.computeIfAbsent(stage, Stage::load), window.seconds());
    canvas.line(party.isHost() ? "< " + stage + " >" : stage, 250, 2, Canvas.GOLD);
    for (int player = 0; player < settings.players(); player++) {
      float x = Canvas.WIDTH / 2 + (player - (settings.players() - 1) / 2f) * 90;
      String name = party.name(player);
      canvas.tint(Canvas.INK, 0.8f).box(x - 40, 155, 80, 76);
      if (name.isEmpty()) {
        canvas.centred("Attack", x, 199, 1, Canvas.PALE);
        canvas.centred("to join", x, 187, 1, Canvas.PALE);
      } else {
        Critter.of(player).drawPortrait(canvas, x, 201, 2.5f);
        canvas.centred(name, x, 166, 1, Critter.of(player).colour());
      }
    }
    String start = party.seated() < 2 ? "A round needs two." : "Enter, Start or a fourth begins.";
    canvas.line(
        party.isHost() ? "Up adds a bot, down removes one. " + start : "The host begins the round.",
        141,
        1,
        Color.WHITE);
    canvas.tint(Canvas.INK, 0.8f).box(Canvas.WIDTH / 2 - 150, 58, 300, 68);
    for (int i = 0; i < CONTROLS.size(); i++) {
      canvas.line(CONTROLS.get(i), 116 - 11 * i, 1, i == 0 ? Canvas.GOLD : Canvas.PALE);
    }
    canvas.line("Up + heavy gets you back to the stage.", 68, 1, Color.WHITE);
    if (invite != null) {
      canvas.line("The invite is on your clipboard. Send it to friends.", 26, 1, Canvas.GOLD);
      if (invite.host().startsWith("127.")) {
        canvas.line(
            "To let other machines in, start with --bind 0.0.0.0 or --via.", 14, 1, Canvas.PALE);
      }
    }
  }
}
