package dev.gatun.match.host;

import dev.gatun.match.Member;
import dev.gatun.match.commands.CommandSender;
import dev.gatun.match.connection.Link;
import dev.gatun.match.connection.RateLimit;
import dev.gatun.match.session.ConfirmedHashes;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Role;
import dev.gatun.match.time.FrameAdvantage;

/** What a host knows of one guest's connection. */
public final class RemoteGuest {
  enum Stage {
    /** Has yet to accept the offer. */
    CONSIDERING,
    /** Has accepted, and waits for the start or for a checkpoint. */
    AGREED,
    /** Gets the agreed commands, and gives none. */
    CATCHING_UP,
    /** Plays or watches. */
    SEATED,
    /** Has the last state. */
    FINISHED
  }

  final Link link;
  final RateLimit chat;
  final CommandSender commands = new CommandSender();
  final CheckpointUpload upload = new CheckpointUpload();
  Member member;
  Stage stage = Stage.CONSIDERING;

  /** Whether its world is still at state 0. */
  boolean fresh;

  long desyncTick = ConfirmedHashes.NONE;
  int repairs;
  int reports;
  long tick;

  /** How far the host is ahead of it. */
  final FrameAdvantage advantage = new FrameAdvantage();

  /** The player whose round trip it was last told. */
  int pingedPlayer;

  /** How long others have waited for its commands. Each that comes takes some of that off. */
  long stallNanos;

  /** Whether it has sent more orders than its allowance. */
  boolean overOrderLimit;

  /** The first state whose hash it has not been sent. */
  long hashedEnd;

  /** How long it has made no progress in downloading or catching up. */
  long idleNanos;

  // Where it was when it last made progress.
  private long markedBytes;
  private long markedLag;

  RemoteGuest(Link link, Member member, long nowNanos) {
    this.link = link;
    // Twice what a guest allows itself, since a link can bunch what was sent evenly.
    chat = new RateLimit(2 * Role.CHATS_PER_SECOND, nowNanos);
    this.member = member;
  }

  void enterLobby() {
    stage = Stage.CONSIDERING;
    commands.clear();
    upload.cancel();
    desyncTick = ConfirmedHashes.NONE;
    repairs = 0;
    reports = 0;
    tick = 0;
    advantage.forget();
    stallNanos = 0;
    idleNanos = 0;
    markedLag = 0;
  }

  /**
   * Counts time without progress. Reading a piece, or catching up by a second, resets the count.
   */
  void noteProgress(MatchRound match, long elapsedNanos) {
    long lag = Math.max(0, match.tick() - tick);
    boolean nearer =
        upload.acknowledged() - markedBytes >= MatchRound.PIECE_BYTES
            || markedLag - lag >= match.app.ticksPerSecond();
    if (stage == Stage.CATCHING_UP && !nearer) {
      idleNanos += elapsedNanos;
    } else {
      idleNanos = 0;
      markedBytes = upload.acknowledged();
      markedLag = lag;
    }
  }

  boolean getsCommands() {
    return stage == Stage.CATCHING_UP || isSeated();
  }

  boolean plays() {
    return stage == Stage.SEATED && !member.players().isEmpty();
  }

  boolean isSeated() {
    return stage == Stage.SEATED || stage == Stage.FINISHED;
  }
}
