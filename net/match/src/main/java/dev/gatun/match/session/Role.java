package dev.gatun.match.session;

import dev.gatun.match.CloseCode;
import dev.gatun.match.Match;
import dev.gatun.match.Member;
import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.connection.ConnectionEnd;
import dev.gatun.match.connection.RateLimit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a host and a guest share: the members, the events and the matches. */
public abstract class Role {
  public static final int CHATS_PER_SECOND = 10;

  /** Pulses go on every poll, but no closer than this. */
  public static final long PULSE_NANOS = 7_000_000;

  public static final long IDLE_PULSE_NANOS = 50_000_000;

  /** What a MEMBER message says. */
  public enum MemberChange {
    JOINED,
    INTERRUPTED,
    RECOVERED,
    DROPPED,
    RETURNED,
    SEATS_CHANGED,
    /** Goes only to the guest that asked. */
    SEAT_REFUSED
  }

  public final SessionOptions options;
  public final RateLimit chat;
  public final List<Member> members = new ArrayList<>();

  /**
   * How often seats have changed in this session. Datagrams carry it, since one may overtake the
   * news of a change, or come long after.
   */
  public int seating;

  /** The match of the latest offer, which may not have started. */
  public @Nullable MatchRound current;

  /** The latest match that the user was given. */
  public @Nullable MatchRound started;

  /** The same as the user has it. */
  public @Nullable Match startedMatch;

  /** The one before, which a window may draw for one more frame. */
  private @Nullable MatchRound previous;

  /** Held back until a poll is over, so that the listener may call anything. */
  private final ArrayDeque<SessionEvent> events = new ArrayDeque<>();

  private boolean closeIsKnown;

  protected Role(SessionOptions options, LongSupplier clock) {
    this.options = (SessionOptions) options.copy();
    chat = new RateLimit(CHATS_PER_SECOND, clock.getAsLong());
  }

  public final void receive() {
    network().receive();
    if (!network().isClosed()) {
      supervise();
    }
    deliverEvents();
  }

  public final void sendAndTell() {
    network().readClock();
    if (!network().isClosed()) {
      send();
    }
    deliverEvents();
  }

  public final Session.State state() {
    Round round = round();
    if (network().isClosed()) {
      return Session.State.CLOSED;
    }
    return round != null
        ? round.state()
        : members.isEmpty() ? Session.State.CONNECTING : Session.State.LOBBY;
  }

  public final void tell(SessionEvent event) {
    events.add(event);
  }

  private void deliverEvents() {
    if (network().isClosed() && !closeIsKnown) {
      closeIsKnown = true;
      tell(new SessionEvent.Closed(network().closeReason()));
    }
    while (!events.isEmpty()) {
      options.listener.accept(events.remove());
    }
  }

  public final void replaceCurrent(@Nullable MatchRound next) {
    if (current != null && current != started) {
      current.app.close();
    }
    current = next;
  }

  public final void announce(MatchRound match) {
    if (started != match) {
      if (previous != null) {
        previous.app.close();
      }
      previous = started;
      started = match;
      startedMatch = options.matches.apply(this, match);
      tell(new SessionEvent.Started(startedMatch));
    }
  }

  public final void note(MemberChange change, Member member, String reason) {
    switch (change) {
      case JOINED -> {
        members.add(member);
        tell(new SessionEvent.Joined(member));
      }
      case DROPPED -> {
        members.remove(member);
        tell(new SessionEvent.Dropped(member, reason));
      }
      case SEATS_CHANGED -> {
        Member before = members.set(members.indexOf(member(member.peer())), member);
        tell(new SessionEvent.SeatsChanged(member, before.players()));
      }
      case INTERRUPTED -> tell(new SessionEvent.Interrupted(member));
      case RECOVERED -> tell(new SessionEvent.Recovered(member));
      case RETURNED -> tell(new SessionEvent.Returned(member));
      case SEAT_REFUSED -> tell(new SessionEvent.SeatRefused(reason));
    }
  }

  public final @Nullable Member member(int peer) {
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i).peer() == peer) {
        return members.get(i);
      }
    }
    return null;
  }

  public final void close() {
    closeIsKnown |= !network().isClosed();
    network().close(CloseCode.LEFT, isHost() ? "the host has left" : "it has left");
    for (MatchRound match : new @Nullable MatchRound[] {current, started, previous}) {
      if (match != null) {
        match.app.close();
      }
    }
  }

  public abstract ConnectionEnd network();

  /** This peer's side of the current match. A guest has none until it agrees on this connection. */
  public abstract @Nullable Round round();

  public abstract boolean isHost();

  /** This peer, or null until the host has let it in. */
  public abstract @Nullable Member self();

  /** After the arrivals: whatever was waiting for one. */
  public abstract void supervise();

  public abstract void send();

  public abstract boolean say(byte[] bytes);

  /** Asks for one more seat, or gives one up. Returns false if there is no connection. */
  public abstract boolean requestSeat(boolean adds, int player);

  public abstract void setPaused(boolean paused);
}
