package dev.gatun.match.relay;

import dev.gatun.match.connection.RateLimit;
import dev.gatun.match.connection.SendQueue;
import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Forwards between the peers of each room. Everyone dials the relay: a room's host with {@link
 * RelayTransport#open}, and its guests with {@link RelayTransport#enter}. A room lasts while its
 * host is connected, and its code stays reserved for five minutes more. One thread at a time may
 * call it.
 */
public final class Relay implements AutoCloseable {
  /** The most peers in one room, with its host. */
  static final int MAX_ROOM_PEERS = 64;

  /** The longest room code, in bytes of UTF-8. */
  static final int MAX_CODE_BYTES = 64;

  private static final int NUMBERS = 256;
  private static final int MAX_QUEUED_BYTES = 2 << 20;
  private static final int GUEST_DATAGRAMS_PER_SECOND = 2000;
  private static final int GUEST_MESSAGES_PER_SECOND = 300;
  private static final int GUEST_BYTES_PER_SECOND = 256 << 10;
  private static final int MAX_RESERVED_CODES = 65_536;
  private static final long RESERVED_NANOS = 300_000_000_000L;
  private static final int MAX_ARRIVALS_PER_POLL = 16_384;
  private static final long PATIENCE_NANOS = 10_000_000_000L;

  private static final class Room {
    final @Nullable Client[] peers = new Client[NUMBERS];
    final String code;
    int size;
    int latestNumber;

    Room(String code) {
      this.code = code;
    }
  }

  private static final class Client {
    final int link;
    final long sinceNanos;
    final SendQueue outgoing;
    final RateLimit datagramBytesToHost;
    final RateLimit messageBytesToHost;
    RateLimit datagrams;
    RateLimit messages;
    @Nullable Room room;
    int number;

    Client(Transport transport, int link, long nowNanos) {
      this.link = link;
      sinceNanos = nowNanos;
      datagramBytesToHost = new RateLimit(GUEST_BYTES_PER_SECOND, nowNanos);
      messageBytesToHost = new RateLimit(GUEST_BYTES_PER_SECOND, nowNanos);
      outgoing = new SendQueue(transport, link, MAX_QUEUED_BYTES);
      datagrams = new RateLimit(GUEST_DATAGRAMS_PER_SECOND, nowNanos);
      messages = new RateLimit(GUEST_MESSAGES_PER_SECOND, nowNanos);
    }
  }

  private final Transport transport;
  private final LongSupplier clock;
  private final Map<String, Room> rooms = new HashMap<>();

  /** When rooms closed. Their guests still dial, and would trust whoever opened the code next. */
  private final SequencedMap<String, Long> reserved = new LinkedHashMap<>();

  private final @Nullable Client[] byLink = new Client[Transport.MAX_PEERS];
  private final List<Client> clients = new ArrayList<>();
  private final ByteBuffer incoming = ByteBuffer.allocate(Transport.MAX_MESSAGE_BYTES);
  private final Envelope envelope = new Envelope();
  private long nowNanos;
  private long forwarded;
  private long refused;

  /** Takes over the host's end of a transport. */
  public Relay(Transport transport, LongSupplier nanoTime) {
    this.transport = transport;
    clock = nanoTime;
  }

  /** Forwards what has arrived. Call it every millisecond or so. */
  public void poll() {
    nowNanos = clock.getAsLong();
    while (!reserved.isEmpty() && nowNanos - reserved.firstEntry().getValue() > RESERVED_NANOS) {
      reserved.pollFirstEntry();
    }
    for (int taken = 0; taken < MAX_ARRIVALS_PER_POLL; taken++) {
      Transport.Arrival arrival = transport.receive(incoming.clear());
      if (arrival == Transport.Arrival.NOTHING) {
        break;
      }
      incoming.flip();
      take(arrival, transport.sender());
    }
    for (int i = clients.size() - 1; i >= 0; i = Math.min(i, clients.size()) - 1) {
      Client client = clients.get(i);
      client.outgoing.flush();
      if (client.room == null && nowNanos - client.sinceNanos > PATIENCE_NANOS) {
        refuse(client, "no room was named in time");
      }
    }
  }

  private void take(Transport.Arrival arrival, int link) {
    Client client = byLink[link];
    boolean isMessage = arrival == Transport.Arrival.MESSAGE;
    if (!isMessage && arrival != Transport.Arrival.DATAGRAM) {
      if (client != null) {
        forget(client, "its connection to the relay ended");
      }
      if (arrival == Transport.Arrival.CONNECTED) {
        clients.add(new Client(transport, link, nowNanos));
        byLink[link] = clients.getLast();
      }
    } else if (client == null) {
      refused++;
    } else if (incoming.remaining() >= Envelope.HEADER_BYTES
        && (isMessage ? client.messages : client.datagrams).take(nowNanos)) {
      route(client, isMessage, incoming.get(), Byte.toUnsignedInt(incoming.get()));
    } else if (isMessage) {
      refuse(client, "too many messages, or an empty one");
    } else {
      refused++;
    }
  }

  private void route(Client from, boolean isMessage, byte kind, int peer) {
    Room room = from.room;
    if (room == null) {
      admit(from, kind, peer);
      return;
    }
    Client to = room.peers[peer];
    boolean involvesHost = (from.number == Transport.HOST) != (peer == Transport.HOST);
    RateLimit bytes = isMessage ? from.messageBytesToHost : from.datagramBytesToHost;
    // All guests share the host's one connection.
    if (involvesHost && peer == Transport.HOST && !bytes.take(incoming.remaining(), nowNanos)) {
      if (isMessage) {
        refuse(from, "too many bytes of messages");
      } else {
        refused++;
      }
    } else if (kind == Envelope.DATA && !isMessage) {
      if (to != null) {
        forwarded++;
        transport.sendDatagram(to.link, envelope.of(kind, from.number, incoming));
      }
    } else if (kind == Envelope.DATA && involvesHost) {
      forwarded++;
      if (to != null && !to.outgoing.send(envelope.of(kind, from.number, incoming))) {
        // Always the guest, so that no guest can close a room by filling its host's queue.
        refuse(peer == Transport.HOST ? from : to, "messages came faster than they were read");
      }
    } else if (kind == Envelope.DISCONNECTED && from.number == Transport.HOST && involvesHost) {
      if (to != null) {
        leave(to, room);
        dismiss(to, "the other end closed the connection");
      }
    } else {
      refuse(from, "a malformed message");
    }
  }

  private void admit(Client client, byte kind, int version) {
    if (version != Envelope.VERSION
        || incoming.remaining() > MAX_CODE_BYTES
        || (kind != Envelope.OPEN && kind != Envelope.ENTER)) {
      refuse(client, "this is a relay of version " + Envelope.VERSION + ", and needs a room code");
      return;
    }
    String code = StandardCharsets.UTF_8.decode(incoming).toString();
    Room room = rooms.get(code);
    if (reserved.containsKey(code)) {
      refuse(client, "the room of that code has closed, and a new room needs a new code");
    } else if (kind == Envelope.OPEN && room == null) {
      room = new Room(code);
      rooms.put(code, room);
      client.datagrams = new RateLimit(GUEST_DATAGRAMS_PER_SECOND * MAX_ROOM_PEERS / 4, nowNanos);
      client.messages = new RateLimit(GUEST_MESSAGES_PER_SECOND * MAX_ROOM_PEERS, nowNanos);
      seat(client, room, Transport.HOST);
    } else if (kind == Envelope.OPEN) {
      refuse(client, "the relay already has a room of that code");
    } else if (room == null || room.size == MAX_ROOM_PEERS) {
      refuse(client, room == null ? "the relay has no room of that code" : "the room is full");
    } else {
      // In rotation, so that what is still under way to a guest who left reaches no newcomer.
      while (room.peers[room.latestNumber] != null) {
        room.latestNumber = (room.latestNumber + 1) % NUMBERS;
      }
      seat(client, room, room.latestNumber);
      room.latestNumber = (room.latestNumber + 1) % NUMBERS;
      client.outgoing.send(envelope.of(Envelope.CONNECTED, Transport.HOST, ""));
      if (!tellHost(room, Envelope.CONNECTED, client.number, "")) {
        refuse(client, "the room's host is not reading");
      }
    }
  }

  private static void seat(Client client, Room room, int number) {
    client.room = room;
    client.number = number;
    room.peers[number] = client;
    room.size++;
  }

  private static void leave(Client client, Room room) {
    client.room = null;
    room.peers[client.number] = null;
    room.size--;
  }

  private boolean tellHost(Room room, byte kind, int guest, String text) {
    Client host = room.peers[Transport.HOST];
    return host != null && host.outgoing.send(envelope.of(kind, guest, text));
  }

  private void refuse(Client client, String reason) {
    refused++;
    dismiss(client, reason);
  }

  private void dismiss(Client client, String reason) {
    client.outgoing.send(envelope.of(Envelope.DISCONNECTED, Transport.HOST, reason));
    transport.disconnect(client.link);
    forget(client, reason);
  }

  private void forget(Client client, String reason) {
    byLink[client.link] = null;
    clients.remove(client);
    Room room = client.room;
    if (room == null) {
      return;
    }
    leave(client, room);
    if (client.number != Transport.HOST) {
      tellHost(room, Envelope.DISCONNECTED, client.number, reason);
      return;
    }
    rooms.remove(room.code);
    reserved.put(room.code, nowNanos);
    if (reserved.size() > MAX_RESERVED_CODES) {
      reserved.pollFirstEntry();
    }
    for (Client guest : room.peers) {
      if (guest != null) {
        dismiss(guest, "the room's host has gone");
      }
    }
  }

  /** The rooms that are open. */
  public int rooms() {
    return rooms.size();
  }

  /** The datagrams and messages passed on so far. */
  public long forwarded() {
    return forwarded;
  }

  /** The datagrams and connections refused so far. */
  public long refused() {
    return refused;
  }

  /** Closes every room, and the transport. */
  @Override
  public void close() {
    transport.close();
  }
}
