package dev.gatun.examples.brawl;

import com.badlogic.gdx.graphics.Color;
import dev.gatun.examples.brawl.play.Button;
import dev.gatun.examples.brawl.play.Device;
import dev.gatun.examples.brawl.play.Devices;
import dev.gatun.examples.brawl.play.Party;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.view.Canvas;
import dev.gatun.examples.brawl.view.Hud;
import dev.gatun.examples.brawl.view.RoundPicture;
import dev.gatun.examples.brawl.view.Scenery;
import dev.gatun.examples.brawl.view.Sounds;
import dev.gatun.match.Match;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Session;
import dev.gatun.quic.Invite;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A session from its lobby through each round, with the menus for a pause and for the end. */
final class SessionScreen implements BrawlWindow.Screen {
  private final BrawlWindow window;
  private final Party party;
  private final Session session;
  private final Lobby lobby;
  private @Nullable RoundPicture picture;
  private Session.State state = Session.State.CONNECTING;
  private Menu menu = new Menu();

  SessionScreen(BrawlWindow window, Sounds sounds, Party party, @Nullable Invite invite) {
    this.window = window;
    this.party = party;
    session = party.session();
    lobby = new Lobby(window, party, invite);
    party.onStart(match -> picture = new RoundPicture(match, sounds));
  }

  @Override
  public void frame(Canvas canvas, long elapsedNanos) {
    party.advanceNanos(elapsedNanos);
    if (state != session.state()) {
      state = session.state();
      menu = state == Session.State.PAUSED ? pauseMenu() : endMenu();
    }
    Devices devices = window.devices;
    for (Device device : devices.all()) {
      boolean hasRoom = state == Session.State.LOBBY || state == Session.State.PLAYING;
      if (hasRoom && device.wasPressed(Button.ATTACK)) {
        party.sit(device);
      }
    }
    Match match = session.match();
    MatchSettings settings = party.offered();
    boolean isRunning = state == Session.State.PLAYING;
    boolean hasMenu = state == Session.State.PAUSED || state == Session.State.ENDED;

    if (state == Session.State.LOBBY && settings != null) {
      lobby.frame(canvas, settings);
    } else if (match != null && picture != null && (isRunning || hasMenu)) {
      picture.draw(canvas, state == Session.State.PAUSED ? 0 : elapsedNanos / 1e9f, party::name);
      if (session.members().size() > 1) {
        Hud.drawNetwork(canvas, session, match);
      }
    } else {
      Scenery.drawSky(canvas, 0, window.seconds());
      canvas.line("Connecting", 150, 2, Color.WHITE);
    }

    boolean goesBack = devices.wasPressed(Button.BACK);
    if (hasMenu) {
      menu.frame(canvas, devices, 150);
    } else if (isRunning && (party.plays() || party.isHost())) {
      if (goesBack || devices.wasPressed(Button.START)) {
        session.pause();
      }
    } else if (goesBack || state == Session.State.CLOSED) {
      window.showTitle();
    }
  }

  private Menu pauseMenu() {
    Menu pause = new Menu().add("Resume", session::resume);
    if (party.isHost()) {
      pause.add("End the round", () -> session.endAt(0));
    }
    return pause.add("Leave", window::showTitle);
  }

  private Menu endMenu() {
    Menu end = new Menu();
    if (party.isHost()) {
      end.add("Rematch", () -> offer(Math.max(2, party.seated()), 0));
      end.add("Next stage", () -> offer(Math.max(2, party.seated()), 1));
      if (party.seated() < Brawl.MAX_PLAYERS) {
        end.add("Let more players in", () -> offer(Brawl.MAX_PLAYERS, 0));
      }
    } else {
      end.add("Wait for a rematch", () -> {});
    }
    return end.add("Leave", window::showTitle);
  }

  private void offer(int players, int stagesLater) {
    party.offer(players, Lobby.stage(Objects.requireNonNull(party.offered()), stagesLater));
  }

  @Override
  public void close() {
    party.close();
  }
}
