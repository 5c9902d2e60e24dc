package dev.gatun.replication;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.match.CloseCode;
import dev.gatun.match.LinkFigures;
import dev.gatun.match.Member;
import dev.gatun.match.connection.Link;
import dev.gatun.replication.input.InputQueue;
import dev.gatun.replication.link.SnapshotSender;
import dev.gatun.replication.plan.ReplicationSpec;
import dev.gatun.replication.server.Viewer;
import dev.gatun.replication.wire.Protocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One client, as its server knows it. What is set here holds from the next snapshot on. Use it on
 * the thread that drives the server.
 */
public final class RemoteClient {
  /** The {@link #player} of a client that has no seat. */
  public static final int SPECTATOR = Protocol.SPECTATOR;

  /** The most points of {@link #setViewpoints}. */
  public static final int MAX_VIEWPOINTS = 64;

  final Link link;
  final Viewer viewer;
  final SnapshotSender snapshots;

  /** Whether it has built the game, and so gets snapshots. */
  boolean accepted;

  boolean returned;

  /** Null unless it plays. */
  @Nullable InputQueue inputs;

  private final ConnectedClients clients;
  private final String name;

  RemoteClient(ConnectedClients clients, Link link, Member member, SnapshotSender snapshots) {
    this.clients = clients;
    this.link = link;
    this.snapshots = snapshots;
    name = member.name();
    viewer =
        clients.replicator.newViewer(
            member.players().isEmpty() ? SPECTATOR : member.players().getFirst());
  }

  /** The client's number on the transport. */
  public int peer() {
    return link.peer();
  }

  /** What the client calls itself. */
  public String name() {
    return name;
  }

  /** The client's seat, or {@link #SPECTATOR}. */
  public int player() {
    return viewer.player;
  }

  /**
   * Whether it has the seat key of the player who last joined in its seat, and so is no newcomer.
   */
  public boolean returned() {
    return returned;
  }

  /** How the connection is doing. */
  public LinkFigures figures() {
    return link.figures();
  }

  /** Changes what the client watches to another of the declared profiles. */
  public void setProfile(InterestProfile profile) {
    List<String> names =
        clients.plan.declared.profiles().stream().map(ReplicationSpec.ProfileSpec::name).toList();
    if (!names.contains(profile.spec.name())) {
      throw new IllegalArgumentException(
          "The profile "
              + profile
              + " is not among "
              + names
              + ". Pass it to the replication's profiles.");
    }
    viewer.setProfile(names.indexOf(profile.spec.name()));
  }

  /** Puts the client in a team, or with -1 in none, whichever its observers are in. */
  public void setTeam(int team) {
    viewer.setTeam(Ranges.require("A team, or -1 for none,", team, -1, EntityKind.MAX_TEAMS - 1));
  }

  /**
   * Sets the points that the client sees from beside its observers, as x, y, x, y and so on. They
   * replace any earlier ones.
   */
  public void setViewpoints(double... coordinates) {
    if (coordinates.length % 2 != 0 || coordinates.length > 2 * MAX_VIEWPOINTS) {
      throw new IllegalArgumentException(
          "Viewpoints are up to "
              + MAX_VIEWPOINTS
              + " pairs of coordinates, not "
              + coordinates.length
              + " numbers.");
    }
    viewer.setViewpoints(coordinates);
  }

  /** Gives this client a budget other than {@link ServerBuilder#bytesPerSecond}. */
  public void setBytesPerSecond(long bytes) {
    snapshots.setBytesPerSecond(ServerBuilder.requireBudget(bytes));
  }

  /** Removes the client, unless it has gone already, and tells it why. */
  public void kick(String reason) {
    if (link.equals(clients.network.link(peer()))) {
      clients.network.dismiss(peer(), CloseCode.KICKED, false, reason);
    }
  }

  @Override
  public String toString() {
    return "\""
        + name
        + "\" (peer "
        + peer()
        + (player() < 0 ? ", watching)" : ", player " + player() + ")");
  }
}
