package dev.gatun.bench.replicate;

import static dev.gatun.bench.core.Measured.check;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.examples.crowd.Avatars;
import dev.gatun.examples.crowd.Beings;
import dev.gatun.examples.crowd.Models;
import dev.gatun.examples.crowd.Positions;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The usual way to replicate: each client encodes its own changes, found by comparing what it sees
 * with what it last saw. It runs the same game over the same transport, and is spared
 * acknowledgements, inputs, budgets, audiences and events.
 */
final class ComparingServer implements AutoCloseable {
  private final App app;
  private final Census census = new Census();
  private final Transport host;
  private final Transport[] guests = new Transport[Ticks.CLIENTS];
  private final LastSeen[] lastSeen = new LastSeen[Ticks.CLIENTS];
  private final long[] avatars = new long[Ticks.CLIENTS];
  private final ByteBuffer frame = ByteBuffer.allocate(1 << 17);

  /** The first client's place and other values of each entity, as its frames gave them. */
  private final Map<Long, List<Long>> decoded = new HashMap<>();

  ComparingServer(App app) {
    this.app = app;
    SimulatedNetwork network = new SimulatedNetwork(0, Conditions.PERFECT);
    host = network.host();
    Arrays.setAll(guests, _ -> network.addGuest());
    Stream.of(guests).forEach(Transport::connect);
    while (host.receive(frame.clear()) != Transport.Arrival.NOTHING) {
      // Each arrival is one guest's connection.
    }
    Arrays.setAll(lastSeen, _ -> new LastSeen());
    app.view()
        .forEach(
            Query.all(Avatars.TYPE),
            avatar -> {
              if (app.view().get(avatar, Avatars.PLAYER) >= 0) {
                avatars[app.view().get(avatar, Avatars.PLAYER)] = avatar;
              }
            });
  }

  void step() {
    app.step();
    census.take(app.view());
    for (int player = 0; player < lastSeen.length; player++) {
      lastSeen[player].encode(census, place(avatars[player]), app.tick(), frame.clear());
      check(host.sendMessage(player + 1, frame.flip()), "the transport to take a frame");
    }
  }

  private long place(long entity) {
    return Census.place(app.view().get(entity, Positions.X), app.view().get(entity, Positions.Y));
  }

  void runClients() {
    for (int player = 0; player < guests.length; player++) {
      while (guests[player].receive(frame.clear()) != Transport.Arrival.NOTHING) {
        if (player == 0) {
          decode(frame.flip());
        }
      }
    }
  }

  private void decode(ByteBuffer in) {
    while (in.hasRemaining()) {
      byte record = in.get();
      long handle = in.getLong();
      switch (record) {
        case LastSeen.ENTER -> decoded.put(handle, Arrays.asList(in.getLong(), in.getLong()));
        case LastSeen.LEAVE -> decoded.remove(handle);
        default ->
            Objects.requireNonNull(decoded.get(handle))
                .set(record == LastSeen.MOVE ? 0 : 1, in.getLong());
      }
    }
  }

  void verify() {
    WorldView world = app.view();
    Map<Long, List<Long>> expected = new HashMap<>();
    world.forEach(
        Query.all(Positions.TYPE),
        entity -> {
          if (LastSeen.isWithin(place(entity), place(avatars[0]))) {
            long rest = Census.rest(world.get(entity, Models.NUMBER), 0, 0, 0);
            if (world.has(entity, Beings.TYPE)) {
              rest |=
                  Census.rest(
                      0,
                      world.get(entity, Beings.FACING),
                      world.get(entity, Beings.HEALTH),
                      world.get(entity, Beings.STAMINA));
            }
            expected.put(entity, List.of(place(entity), rest));
          }
        });
    check(expected.size() > 1000 && expected.equals(decoded), "the client to hold what is near");
  }

  @Override
  public void close() {
    app.close();
  }
}
