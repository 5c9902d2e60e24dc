package dev.gatun.match;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.connection.Link;
import dev.gatun.match.guest.GuestRole;
import dev.gatun.match.host.HostRole;
import dev.gatun.match.session.Role;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One peer's part in a networked game: its connections, the members, and one match after another.
 *
 * <p>Call {@link #advanceNanos} on every frame. One thread at a time may call a session and its
 * matches.
 */
public final class Session implements AutoCloseable {
  /** The most members, with the host. */
  public static final int MAX_MEMBERS = 64;

  /** The most bytes of one {@link #say}. */
  public static final int MAX_CHAT_BYTES = 1024;

  /** Where a session stands. */
  public enum State {
    /** A guest is dialling the host, for the first time or again. */
    CONNECTING,
    /** Members gather, and agree on settings. */
    LOBBY,
    /** A guest is taking in a checkpoint, or running the ticks since. */
    CATCHING_UP,
    /** The match runs. */
    PLAYING,
    /** The match is paused, or about to be. */
    PAUSED,
    /** The match has a confirmed end. The host may offer another. */
    ENDED,
    /** The session is over. */
    CLOSED
  }

  private final Role role;

  Session(Role role) {
    this.role = role;
  }

  /** Begins to describe a session for one game. */
  public static SessionBuilder builder(Game game) {
    return new SessionBuilder(
        settings -> {
          if (!settings.game().equals(game.name())) {
            throw new IllegalArgumentException(
                "The host's settings name the game \"%s\", but the one here is \"%s\"."
                    .formatted(settings.game(), game.name()));
          }
          return App.builder(game);
        });
  }

  /**
   * Begins to describe a session whose game depends on the settings. The session gives each builder
   * its seed, players, size, options, arithmetic and history. A guest whose function throws leaves.
   */
  public static SessionBuilder builderFor(Function<MatchSettings, AppBuilder> games) {
    return new SessionBuilder(games);
  }

  /** Takes in what has arrived, sends what is due, and tells the listener. It runs no new tick. */
  public void poll() {
    role.receive();
    role.sendAndTell();
  }

  /** Advances the {@link #match}, or polls while there is none. Returns how many ticks ran. */
  public int advanceNanos(long elapsedNanos) {
    Match match = match();
    if (match == null) {
      poll();
      return 0;
    }
    return match.advanceNanos(elapsedNanos);
  }

  /** Where this session stands. */
  public State state() {
    return role.state();
  }

  /** Why the session is over, once it is. {@link SessionEvent.Closed} says it in words. */
  public Optional<CloseCode> closeCode() {
    return role.network().closeCode();
  }

  /** The latest match that has started here, or null. It can still be read after its end. */
  public @Nullable Match match() {
    return role.startedMatch;
  }

  /** This peer, or null until the host has let it in. */
  public @Nullable Member self() {
    return role.self();
  }

  /**
   * On a guest, the secret by which the host knows it again. See {@link SessionBuilder#seatKey}.
   */
  public String seatKey() {
    if (role instanceof GuestRole guest) {
      return guest.network.seatKey;
    }
    throw new IllegalStateException("A host has no seat key: when it leaves, the session is over.");
  }

  /** On the host, the seats that are kept for guests that dropped. */
  public List<KeptSeat> keptSeats() {
    return host("list the kept seats").network.seats.kept();
  }

  /** On the host, opens a kept seat to all, and returns whether it was kept. */
  public boolean freeSeat(int player) {
    return host("free a seat").network.seats.free(player);
  }

  /** Everyone here, with this peer. */
  public List<Member> members() {
    return List.copyOf(role.members);
  }

  /** How a connection is doing: a guest's to the host, or the host's to a guest. */
  public Optional<LinkFigures> figures(int peer) {
    return Optional.ofNullable(role.network().link(peer)).map(Link::figures);
  }

  /** How often this peer has refused something for that reason. */
  public long refused(Refusal reason) {
    return role.network().refused(reason);
  }

  /**
   * Sends bytes to every member, this one too, reliably and outside the simulation.
   *
   * @return false if there is no connection, or this peer has said more than 10 things a second
   */
  public boolean say(byte[] bytes) {
    Transport.requireSize(ByteBuffer.wrap(bytes), MAX_CHAT_BYTES);
    return maySend() && role.say(bytes);
  }

  /**
   * Asks for any free seat, for one more player at this machine, in the lobby or in play. {@link
   * SessionEvent.SeatsChanged} or {@link SessionEvent.SeatRefused} answers, unless the connection
   * is lost first. On the host the change holds at once.
   *
   * @return false if there is no connection, or this peer has asked or said more than 10 things a
   *     second
   */
  public boolean takeSeat() {
    return requestSeat(true, ConnectionOptions.ANY_PLAYER);
  }

  /** Like {@link #takeSeat()}, for this very seat. */
  public boolean takeSeat(int player) {
    return requestSeat(true, requirePlayer(player));
  }

  /**
   * Takes a player at this machine out of the game, and frees the seat. With no player left, this
   * peer watches. It is answered like {@link #takeSeat()}.
   */
  public boolean giveUpSeat(int player) {
    return requestSeat(false, requirePlayer(player));
  }

  private static int requirePlayer(int player) {
    return Ranges.require("A player", player, 0, MatchSettings.MAX_PLAYERS - 1);
  }

  private boolean requestSeat(boolean adds, int player) {
    return maySend() && role.requestSeat(adds, player);
  }

  private boolean maySend() {
    return !role.network().isClosed() && role.chat.take(role.network().readClock());
  }

  /**
   * On a guest that {@link SessionBuilder#askBeforeAgreeing asks first}, accepts the latest offer.
   */
  public void agree() {
    if (role instanceof GuestRole guest) {
      guest.agree();
    }
  }

  /**
   * Stops every peer at one state, soon. A guest only asks: see {@link
   * SessionBuilder#guestsMayPause}.
   */
  public void pause() {
    role.setPaused(true);
  }

  /** Ends a pause. A guest only asks. */
  public void resume() {
    role.setPaused(false);
  }

  /** On the host, starts now. Members who have yet to agree join late. */
  public void start() {
    host("start a match").round().start();
  }

  /**
   * On the host, ends the match at state {@code tick}, or as soon after as commands already sent
   * allow. {@code endAt(0)} ends it now. {@link SessionEvent.Ended} follows when all agree.
   */
  public void endAt(long tick) {
    host("end a match").round().endAt(tick);
  }

  /**
   * On the host, in the lobby or after an end, proposes new settings or a rematch. If somebody's
   * seat is beyond its players, all seats are renumbered from 0, in their order.
   */
  public void offer(MatchSettings settings) {
    host("offer settings").offer(settings);
  }

  /** On the host, removes a guest, which will not dial again by itself. */
  public void kick(int peer, String reason) {
    host("remove a member").network.dismiss(peer, CloseCode.KICKED, false, reason);
  }

  private HostRole host(String action) {
    if (role instanceof HostRole host && !role.network().isClosed()) {
      return host;
    }
    throw new IllegalStateException(
        "Only the host of an open session can " + action + ". Ask it with say().");
  }

  /**
   * Leaves, and frees the transport and the matches. When a host leaves, the session is over for
   * all.
   */
  @Override
  public void close() {
    role.close();
  }
}
