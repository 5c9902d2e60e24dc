package dev.gatun.examples.brawl;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.controllers.Controllers;
import com.badlogic.gdx.graphics.Color;
import dev.gatun.examples.brawl.play.Devices;
import dev.gatun.examples.brawl.play.Party;
import dev.gatun.examples.brawl.play.Replays;
import dev.gatun.examples.brawl.view.Canvas;
import dev.gatun.examples.brawl.view.Screenshot;
import dev.gatun.examples.brawl.view.Sounds;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.quic.QuicServer;
import dev.gatun.replay.DesyncException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The frame loop, and the way from one screen to the next. */
final class BrawlWindow extends ApplicationAdapter {
  /** What fills the window. */
  interface Screen {
    /** Acts on this frame's input, lets the time pass, and draws. */
    void frame(Canvas canvas, long elapsedNanos) throws IOException;

    default void close() throws IOException {}
  }

  private static final float NEWS_SECONDS = 6;

  final Devices devices = new Devices();

  private final Main options;
  private final Replays replays;
  private Canvas canvas;
  private Sounds sounds;
  private Screen screen;
  private long lastNanos;
  private float seconds;
  private String news = "";
  private float newsUntil;

  @SuppressWarnings("NullAway.Init") // libGDX makes its context only just before create.
  BrawlWindow(Main options) {
    this.options = options;
    replays = new Replays(options.folder);
  }

  @Override
  public void create() {
    Gdx.app.setLogLevel(Application.LOG_ERROR);
    canvas = new Canvas();
    sounds = new Sounds();
    screen = new TitleScreen(this);
    if (options.join != null) {
      join(options.join);
    } else if (options.host) {
      host();
    } else if (options.local) {
      playHere();
    } else if (options.replay != null) {
      open(() -> new ReplayScreen(this, sounds, Objects.requireNonNull(options.replay)));
    }
    lastNanos = System.nanoTime();
  }

  void playHere() {
    open(() -> sessionScreen(options::hostLocally, null));
  }

  void host() {
    open(
        () -> {
          QuicServer server = options.listen();
          return sessionScreen(builder -> options.host(builder, server), server);
        });
  }

  void join(String invite) {
    open(() -> sessionScreen(builder -> options.join(builder, invite), null));
  }

  private Screen sessionScreen(
      Function<SessionBuilder, Session> open, @Nullable QuicServer server) {
    Party party = new Party(open, replays, this::tell);
    return new SessionScreen(this, sounds, party, server == null ? null : server.invite());
  }

  void watchLatest() {
    open(() -> new ReplayScreen(this, sounds, replays.latest()));
  }

  void showTitle() {
    open(() -> new TitleScreen(this));
  }

  /** Changes the screen. After a damaged invite, a taken port or a bad file it says why not. */
  private void open(Callable<Screen> next) {
    try {
      Screen last = screen;
      screen = next.call();
      last.close();
    } catch (Exception failure) {
      tell(
          failure instanceof FileSystemException
              ? "Cannot read " + failure.getMessage()
              : String.valueOf(failure.getMessage()));
    }
  }

  /** Shows a line for a while, and prints it. */
  void tell(String line) {
    IO.println(line);
    news = line;
    newsUntil = seconds + NEWS_SECONDS;
  }

  /** The time since the window opened. */
  float seconds() {
    return seconds;
  }

  @Override
  public void render() {
    long elapsedNanos = System.nanoTime() - lastNanos;
    lastNanos += elapsedNanos;
    seconds += elapsedNanos / 1e9f;
    devices.poll(Controllers.getControllers());
    canvas.begin();
    try {
      screen.frame(canvas, elapsedNanos);
    } catch (IOException | DesyncException badReplay) {
      tell(String.valueOf(badReplay.getMessage()));
      showTitle();
    }
    if (seconds < newsUntil) {
      canvas.line(news, 44, news.length() < 75 ? 1 : 0.6f, Color.WHITE);
    }
    canvas.end();
    if (Gdx.input.isKeyJustPressed(Input.Keys.F11)) {
      toggleFullScreen();
    } else if (Gdx.input.isKeyJustPressed(Input.Keys.F12)) {
      Screenshot.save(options.folder.resolve(Replays.name(".png")));
    }
  }

  private void toggleFullScreen() {
    if (Gdx.graphics.isFullscreen()) {
      Gdx.graphics.setWindowedMode(options.height * 16 / 9, options.height);
    } else {
      Gdx.graphics.setFullscreenMode(Gdx.graphics.getDisplayMode());
    }
  }

  @Override
  public void dispose() {
    showTitle();
    sounds.dispose();
    canvas.dispose();
  }
}
