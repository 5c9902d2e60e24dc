package dev.gatun.match;

import dev.gatun.replay.Fingerprint;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The host's handshake: who may come in, which seats they get, and whether they run the same game.
 */
final class Door {
  static final int MAX_FINGERPRINT_BYTES = 60_000;

  private static final String WAS = " was ";
  private static final String AND_IS = ", and is ";

  /** A guest is turned away. */
  static final class Shut extends Exception {
    private static final long serialVersionUID = 1L;

    final Refusal refusal;

    /** Whether dialling again may help. */
    final boolean mayRetry;

    final String reason;

    Shut(Refusal refusal, boolean mayRetry, String reason) {
      super(reason, null, false, false);
      this.refusal = refusal;
      this.mayRetry = mayRetry;
      this.reason = reason;
    }
  }

  private final Post post;
  private final List<Member> members;

  /** Seats that somebody has had. Newcomers get the others first, in case their owners return. */
  private final BitSet used = new BitSet();

  Door(Post post, List<Member> members) {
    this.post = post;
    this.members = members;
  }

  /**
   * Reads a HELLO. A seat that is taken is worth waiting for if its holder may be about to drop.
   */
  Member greet(int peer, int seats, boolean someoneIsSilent) throws Shut {
    Packet hello = post.in;
    int protocol = hello.upTo(Integer.MAX_VALUE);
    if (protocol != Post.PROTOCOL) {
      throw new Shut(
          Refusal.MISMATCH,
          false,
          "the host speaks protocol "
              + Post.PROTOCOL
              + " and the guest "
              + protocol
              + ": use one version of Gatun");
    }
    byte[] token = post.choices.token().getBytes(StandardCharsets.UTF_8);
    if (!MessageDigest.isEqual(hello.bytes(Texts.TOKEN_BYTES), token) && token.length > 0) {
      throw new Shut(Refusal.WRONG_TOKEN, false, "the join token is wrong");
    }
    String name = Texts.printable(hello.text(Texts.NAME_BYTES));
    boolean mayRetry = hello.flag() || someoneIsSilent;
    List<Integer> wanted = new ArrayList<>();
    for (int count = hello.upTo(MatchSettings.MAX_PLAYERS); count > 0; count--) {
      wanted.add(hello.upTo(MatchSettings.MAX_PLAYERS) - 1);
    }
    hello.end();
    if (members.size() == Session.MAX_MEMBERS) {
      throw new Shut(
          Refusal.FULL, mayRetry, "the session has its " + Session.MAX_MEMBERS + " members");
    }
    int mostSpectators = post.choices.maxSpectators();
    if (wanted.isEmpty()
        && members.stream().skip(1).filter(member -> member.players().isEmpty()).count()
            >= mostSpectators) {
      throw new Shut(Refusal.FULL, mayRetry, "the host has no room for another spectator");
    }
    return new Member(peer, name, assign(wanted, seats, mayRetry));
  }

  List<Integer> assign(List<Integer> wanted, int seats, boolean mayRetry) throws Shut {
    List<Integer> free =
        IntStream.range(0, seats)
            .boxed()
            .filter(seat -> members.stream().noneMatch(member -> member.players().contains(seat)))
            .sorted(Comparator.comparing(seat -> used.get(seat)))
            .collect(Collectors.toCollection(ArrayList::new));
    List<Integer> given = new ArrayList<>();
    for (Integer player : wanted) {
      if (player >= seats) {
        throw new Shut(
            Refusal.FULL, false, "there is no player " + player + " in a match of " + seats);
      }
      boolean any = player == SessionBuilder.ANY_PLAYER;
      if (any ? free.isEmpty() : !free.contains(player)) {
        throw new Shut(
            Refusal.FULL,
            mayRetry,
            any ? "all " + seats + " seats are taken" : "player " + player + " is taken");
      }
      given.add(any ? free.getFirst() : player);
      free.removeAll(given);
    }
    given.forEach(used::set);
    return given;
  }

  /** Reads the rest of an ACCEPT, and names all that differs from the host's own match. */
  void compare(Match match) throws Shut {
    long startHash = post.in.getLong();
    byte[] theirs = post.in.bytes(MAX_FINGERPRINT_BYTES);
    post.in.end();
    List<String> differences = new ArrayList<>();
    try {
      differences.addAll(Fingerprint.parse(match.fingerprint).changesIn(Fingerprint.parse(theirs)));
    } catch (RuntimeException unreadable) {
      throw new Malformed("a fingerprint is unreadable");
    }
    if (differences.isEmpty() && startHash != match.startHash) {
      differences.add("the starting state differs: set-up must depend only on the settings");
    }
    if (!differences.isEmpty()) {
      throw new Shut(
          Refusal.MISMATCH,
          false,
          "the guest's game differs from the host's: "
              + Texts.printable(
                  differences.stream().map(Door::byPlace).collect(Collectors.joining("; ")))
              + ". Run one build of the game on both");
    }
  }

  /** A fingerprint speaks of before and after, as for a file. Peers differ by place instead. */
  private static String byPlace(String change) {
    int was = change.indexOf(WAS);
    int is = change.lastIndexOf(AND_IS);
    if (was < 0 || is < was + WAS.length()) {
      return change;
    }
    return change.substring(0, was)
        + " is "
        + change.substring(was + WAS.length(), is)
        + " at the host and "
        + change.substring(is + AND_IS.length())
        + " at the guest";
  }
}
