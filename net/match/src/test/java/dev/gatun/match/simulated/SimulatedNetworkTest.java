package dev.gatun.match.simulated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.Transport.Arrival;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class SimulatedNetworkTest {
  private static final int SENT = 5000;

  /**
   * A datagram's number, which is the millisecond at which it was sent, and how many more it took.
   */
  private record Trip(int number, int millis) {}

  private static List<Trip> trips(long seed, Conditions conditions, int outageFrom, int outageTo) {
    return trips(new SimulatedNetwork(seed, conditions), (end, _) -> end, outageFrom, outageTo);
  }

  private static List<Trip> trips(
      SimulatedNetwork network,
      BiFunction<Transport, SimulatedNetwork, Transport> wrap,
      int outageFrom,
      int outageTo) {
    Transport guest = wrap.apply(network.addGuest(), network);
    Transport host = wrap.apply(network.host(), network);
    ByteBuffer buffer = ByteBuffer.allocate(Transport.MAX_MESSAGE_BYTES);
    guest.connect();
    while (guest.receive(buffer) != Arrival.CONNECTED) {
      network.advanceNanos(1_000_000);
      host.receive(buffer);
    }
    List<Trip> trips = new ArrayList<>();
    for (int now = 0; now < SENT + 1000; now++) {
      network.setOutage(1, now >= outageFrom && now < outageTo);
      if (now < SENT) {
        guest.sendDatagram(Transport.HOST, ByteBuffer.allocate(100).putInt(0, now));
      }
      guest.receive(buffer.clear());
      while (host.receive(buffer.clear()) == Arrival.DATAGRAM) {
        trips.add(new Trip(buffer.getInt(0), now - buffer.getInt(0)));
      }
      network.advanceNanos(1_000_000);
    }
    return trips;
  }

  private static List<Trip> trips(Conditions conditions) {
    return trips(1, conditions, 0, 0);
  }

  @Test
  void eachFaultHappensAsOftenAndAsMuchAsAskedFor() {
    Conditions slow = Conditions.PERFECT.withLatency(Duration.ofMillis(100), Duration.ZERO);
    assertThat(trips(slow)).hasSize(SENT).allMatch(trip -> trip.millis() == 50);
    var jittered =
        trips(slow.withLatency(Duration.ofMillis(100), Duration.ofMillis(20))).stream()
            .mapToInt(Trip::millis)
            .summaryStatistics();
    assertThat(List.of(jittered.getMin(), jittered.getMax())).containsExactly(31, 70);
    assertThat(trips(slow.withLoss(0.1))).hasSizeBetween(4400, 4600);
    assertThat(trips(slow.withDisorder(0.2, 0))).hasSizeBetween(5900, 6100);
    assertThat(trips(slow.withDisorder(0, 0.3)))
        .filteredOn(trip -> trip.millis() > 50)
        .hasSizeBetween(1400, 1600);
    // Five seconds at 500 datagrams a second, and the quarter second that a queue holds.
    assertThat(trips(slow.withBandwidth(50_000))).hasSizeBetween(2600, 2650);
    assertThat(trips(1, slow, 1000, 2000))
        .hasSize(SENT - 1000)
        .noneMatch(trip -> trip.number() >= 1000 && trip.number() < 2000);
  }

  @Test
  void guestsReachEachOtherOnTheWorseOfTheirLinksUnlessOneIsUnreachable() {
    SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
    List<Transport> guests = List.of(network.addGuest(), network.addGuest());
    ByteBuffer buffer = ByteBuffer.allocate(Transport.MAX_MESSAGE_BYTES);
    for (Transport guest : guests) {
      guest.connect();
      network.host().receive(buffer);
      assertThat(guest.receive(buffer)).isEqualTo(Arrival.CONNECTED);
    }
    network.setConditions(2, Conditions.PERFECT.withLatency(Duration.ofMillis(300), Duration.ZERO));
    for (boolean reachable : new boolean[] {true, false}) {
      network.setReachable(1, reachable);
      guests.get(0).sendDatagram(2, ByteBuffer.allocate(1));
      guests.get(1).sendDatagram(1, ByteBuffer.allocate(1));
      network.advanceNanos(149_000_000);
      assertThat(guests).map(guest -> guest.receive(buffer)).containsOnly(Arrival.NOTHING);
      network.advanceNanos(1_000_000);
      assertThat(guests)
          .map(guest -> guest.receive(buffer))
          .containsOnly(reachable ? Arrival.DATAGRAM : Arrival.NOTHING);
    }
  }

  @Test
  void anImpairedTransportDelaysAndLosesInBothDirections() {
    Conditions bad =
        Conditions.PERFECT.withLatency(Duration.ofMillis(100), Duration.ofMillis(20)).withLoss(0.1);
    for (boolean wrapsHost : new boolean[] {true, false}) {
      List<Trip> trips =
          trips(
              new SimulatedNetwork(1, Conditions.PERFECT),
              (end, network) ->
                  end.equals(network.host()) == wrapsHost
                      ? new ImpairedTransport(end, bad, 5, network::nanoTime)
                      : end,
              0,
              0);
      var millis = trips.stream().mapToInt(Trip::millis).summaryStatistics();
      assertThat(List.of(millis.getMin(), millis.getMax())).containsExactly(31, 70);
      assertThat(trips).hasSizeBetween(4400, 4600);
    }
  }

  @Test
  void aSeedRepeatsItsFaults() {
    Conditions lossy = Conditions.PERFECT.withLoss(0.3).withDisorder(0.1, 0.1);
    assertThat(trips(7, lossy, 0, 0))
        .isEqualTo(trips(7, lossy, 0, 0))
        .isNotEqualTo(trips(8, lossy, 0, 0));
  }
}
