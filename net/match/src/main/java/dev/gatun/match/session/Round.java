package dev.gatun.match.session;

import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;

/** What the host's side of a match and a guest's share: its start, pauses and end, and its pace. */
public abstract class Round {
  public final MatchRound match;

  protected boolean begun;
  protected boolean paused;
  protected boolean ended;

  private final Role role;

  protected Round(Role role, MatchRound match) {
    this.role = role;
    this.match = match;
  }

  public final Session.State state() {
    if (!begun || ended) {
      return ended ? Session.State.ENDED : Session.State.LOBBY;
    }
    if (!match.seated) {
      return Session.State.CATCHING_UP;
    }
    return paused ? Session.State.PAUSED : Session.State.PLAYING;
  }

  /** Begins a message that names this round. */
  public final Packet message(PacketKind kind) {
    return role.network().out.begin(kind).put(match.number);
  }

  /** Reads the round that a packet names. One from before a rematch is no fault, but is ignored. */
  public final boolean isOfThisRound() {
    return role.network().in.upTo(Integer.MAX_VALUE) == match.number;
  }

  protected final void stopAt(long tick, boolean isPause) {
    if (isPause != paused) {
      role.tell(isPause ? new SessionEvent.Paused(tick) : new SessionEvent.Resumed());
    }
    paused = isPause;
    match.stopTick = tick;
  }

  protected final void end() {
    ended = true;
    role.tell(new SessionEvent.Ended(match.tick(), match.app.hash()));
  }

  /** After the arrivals of a poll: does whatever was waiting for one. */
  public abstract void supervise();

  /**
   * Puts what this peer owes for its next tick into the logs, and returns whether it may try it.
   */
  public abstract boolean supply();

  /** The share of real time at which ticks fall due. */
  public abstract double speed();

  /** By how many ticks this peer is ahead of where it should be. */
  public abstract double frameAdvantage();

  /** The round trip to a player who is at another machine, or -1 if there is none. */
  public abstract long pingNanos(int player);

  /** The tick that the others have reached, and that this peer may return to after a hitch. */
  public abstract long levelTick();

  /** The tick up to which this peer should run at once, whatever is due. */
  public long catchUpTick() {
    return 0;
  }
}
