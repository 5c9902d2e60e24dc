package dev.gatun.match.connection;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.engine.Sha256;
import dev.gatun.ecs.input.Command;
import dev.gatun.match.CloseCode;
import dev.gatun.match.KeptSeat;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Who has each of a game's seats, and for whom one is kept. A machine is known by its id, which is
 * a digest of its seat key, so the table holds nothing with which to pass for anyone.
 */
public final class SeatTable {
  /** The id of the host's own machine, which no key gives. */
  public static final String HOST = "host";

  private static final String NOBODY = "";

  private static final class Seat {
    /** Who has it, or lost it with a connection. */
    String holder = NOBODY;

    String name = "";
    boolean taken;
    long keptUntilNanos;

    /** Who last joined this round's game in it. */
    String lastJoiner = NOBODY;
  }

  private final ConnectionEnd network;
  private List<Seat> seats = new ArrayList<>();

  SeatTable(ConnectionEnd network) {
    this.network = network;
  }

  static String idOf(String key) {
    return HexFormat.of().formatHex(Sha256.of(key.getBytes(StandardCharsets.UTF_8)));
  }

  /**
   * Begins a round with {@code count} seats, which must be enough for the taken ones. If a seat
   * that is taken or kept would be beyond them, all move down in their order, and the last kept
   * ones make way if they must. Returns each new seat's earlier number.
   */
  public List<Integer> beginRound(int count) {
    while (seats.size() < count) {
      seats.add(new Seat());
    }
    List<Integer> order = new ArrayList<>(players(seat -> seat.taken || isKept(seat)));
    if (order.isEmpty() || order.getLast() < count) {
      order = IntStream.range(0, count).boxed().toList();
    } else {
      order.removeAll(
          players(this::isKept).reversed().subList(0, Math.max(0, order.size() - count)));
    }
    seats = new ArrayList<>(order.stream().map(seats::get).toList());
    while (seats.size() < count) {
      seats.add(new Seat());
    }
    seats.forEach(seat -> seat.lastJoiner = NOBODY);
    return order;
  }

  /** Takes all the wanted seats and returns them, or takes none and throws a {@link Rejection}. */
  public List<Integer> take(String id, String name, List<Integer> wanted, boolean mayRetry) {
    List<Integer> open = new ArrayList<>(players(seat -> isOpenTo(id, seat)));
    open.sort(Comparator.comparingInt(player -> rank(id, seats.get(player))));
    List<Integer> given = new ArrayList<>();
    for (Integer player : wanted) {
      boolean any = player == ConnectionOptions.ANY_PLAYER;
      if (any ? open.isEmpty() : !open.remove(/* element */ player)) {
        throw noSeat(player, mayRetry);
      }
      given.add(any ? open.removeFirst() : player);
    }
    for (int player : given) {
      Seat seat = seats.get(player);
      seat.holder = id;
      seat.name = name;
      seat.taken = true;
    }
    return given;
  }

  private boolean isOpenTo(String id, Seat seat) {
    return !seat.taken && (!isKept(seat) || seat.holder.equals(id));
  }

  /** A machine's own seats come first, and those that others may want back come last. */
  private static int rank(String id, Seat seat) {
    if (seat.holder.equals(id) || seat.lastJoiner.equals(id)) {
      return seat.holder.equals(id) ? 0 : 1;
    }
    return !seat.holder.isEmpty() ? 4 : seat.lastJoiner.isEmpty() ? 2 : 3;
  }

  /** A kept seat is worth waiting for, since its time may run out. */
  private Rejection noSeat(int player, boolean mayRetry) {
    if (player >= seats.size()) {
      return new Rejection(
          CloseCode.FULL, false, "there is no player " + player + " among " + seats.size());
    }
    boolean any = player == ConnectionOptions.ANY_PLAYER;
    boolean kept = any ? !players(this::isKept).isEmpty() : isKept(seats.get(player));
    String reason =
        any ? "all " + seats.size() + " seats are taken" : "player " + player + " is taken";
    return new Rejection(
        CloseCode.FULL,
        mayRetry || kept,
        reason + (kept ? " or kept for a player who dropped" : ""));
  }

  /** The seats that a machine has, or lost with its connection and nobody has taken since. */
  public List<Integer> heldBy(String id) {
    return players(seat -> seat.holder.equals(id));
  }

  /** Frees a seat that its player has given up. */
  public void release(int player) {
    Seat seat = seats.get(player);
    seat.holder = NOBODY;
    seat.taken = false;
  }

  /** Keeps a seat for its holder, who has dropped, for as long as the options say. */
  void keep(int player) {
    seats.get(player).taken = false;
    seats.get(player).keptUntilNanos = network.now + network.options.keepSeatsNanos;
  }

  /** Keeps a seat for who had joined in it before the server was started again. */
  public void restore(int player, String id, boolean kept) {
    seats.get(player).lastJoiner = id;
    if (kept) {
      seats.get(player).holder = id;
      keep(player);
    }
  }

  /** Opens a kept seat to all, and returns whether it was kept. */
  public boolean free(int player) {
    Seat seat = seats.get(Ranges.require("A player", player, 0, seats.size() - 1));
    boolean wasKept = isKept(seat);
    seat.keptUntilNanos = network.now;
    return wasKept;
  }

  private boolean isKept(Seat seat) {
    return !seat.taken && !seat.holder.isEmpty() && seat.keptUntilNanos - network.now > 0;
  }

  public List<KeptSeat> kept() {
    return players(this::isKept).stream().map(this::describe).toList();
  }

  private KeptSeat describe(int player) {
    Seat seat = seats.get(player);
    return new KeptSeat(player, seat.name, Duration.ofNanos(seat.keptUntilNanos - network.now));
  }

  /** The id of who has a seat or lost it with a connection, or else an empty text. */
  public String holder(int player) {
    return seats.get(player).holder;
  }

  /** Whether a join by the holder of a taken seat is a return. */
  public boolean isReturn(int player) {
    return seats.get(player).holder.equals(seats.get(player).lastJoiner);
  }

  /** If a command of a seat's holder is a join, says in it whether that is a return. */
  public void markReturn(int player, Command command) {
    if (command.joins()) {
      command.setReturns(isReturn(player));
      seats.get(player).lastJoiner = seats.get(player).holder;
    }
  }

  private List<Integer> players(Predicate<Seat> test) {
    return IntStream.range(0, seats.size()).filter(i -> test.test(seats.get(i))).boxed().toList();
  }
}
