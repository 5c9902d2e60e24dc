package dev.gatun.rollback;

import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PredictingClient} and its server send each other. Each end first describes its
 * game, and then sends one message for each tick, in order. A client's has its own command. A
 * server's has the host's and each player's, and the hash of the state that they led to.
 *
 * <pre>
 * hello    | HELLO | protocol version | a text for each of {@link #describe} ... |
 * message  | COMMANDS | hash: 8 bytes, which is 0 from a client | span ... |
 * </pre>
 */
final class CommandChannel {
  /** The hash in the latest message received. */
  long peerHash;

  private final MessagePipe pipe;
  private final App app;
  private final Map<String, Object> game;
  private final CommandCodec codec;
  private final ByteBuffer encoded;
  private final Packet outgoing;
  private final Packet incoming;
  private final ByteBuffer incomingBytes;

  private @Nullable ByteBuffer unsent;
  private boolean greeted;
  private @Nullable String mismatch;

  CommandChannel(MessagePipe pipe, App app, int clientPlayer) {
    this.pipe = pipe;
    this.app = app;
    game = describe(app, clientPlayer);
    codec = new CommandCodec(app.commandType(), app.view().numbers());
    encoded = ByteBuffer.allocate(codec.maxBytes());
    int capacity =
        Math.toIntExact(
            Transport.MAX_MESSAGE_BYTES
                + (app.players() + 1L) * (codec.maxBytes() + 2L * InputSpans.FRAMING_BYTES));
    outgoing = new Packet(capacity);
    incoming = new Packet(capacity);
    incomingBytes = ByteBuffer.wrap(incoming.array());
    outgoing.begin(PacketKind.HELLO).put(Packet.PROTOCOL_VERSION);
    game.values().forEach(value -> outgoing.put(value.toString()));
    unsent = outgoing.written();
    flush();
  }

  /** All that both ends must agree on, by what an error calls it. */
  private static Map<String, Object> describe(App app, int clientPlayer) {
    Settings settings = app.settings();
    Map<String, Object> game = new LinkedHashMap<>();
    game.put("the game", settings.game());
    game.put("the game's version", settings.version());
    game.put("the seed", settings.seed());
    game.put("the number of players", settings.players());
    game.put("the client's player", clientPlayer);
    game.put("the set of options", settings.options());
    game.put("the tick rate", settings.ticksPerSecond());
    game.put("the number mode", app.view().numbers().mode());
    game.put("the digest of the schema", SplitMix.key(0, settings.schema()));
    game.put("the digest of the assets", SplitMix.key(0, app.view().assets().digests().toString()));
    game.put("the hash of state 0", app.hash());
    return game;
  }

  /** Tries again to send a message that the transport refused, and returns whether none is left. */
  boolean flush() {
    if (unsent != null && pipe.send(unsent)) {
      unsent = null;
    }
    return unsent == null;
  }

  /** Sends the commands that the app recorded. Call it only when {@link #flush} is true. */
  void send(long tick, int firstPlayer, int lastPlayer, long hash) {
    outgoing.begin(PacketKind.COMMANDS).putLong(hash);
    for (int player = firstPlayer; player <= lastPlayer; player++) {
      codec.writePacked(app.command(player, tick), encoded.clear());
      InputSpans.writeOne(outgoing, player, tick, encoded.array(), encoded.position());
    }
    unsent = outgoing.written();
    flush();
  }

  /**
   * Reads the other end's hello, and returns whether it has come. Call it on every poll: a
   * transport may refuse messages until it has been asked for its news of the connection.
   */
  boolean receiveHello() {
    if (!greeted && nextMessage()) {
      // The other end must learn of a mismatch too.
      flush();
      mismatch = readHello();
      greeted = true;
    }
    if (mismatch != null) {
      throw new IllegalStateException(
          "The client and the server do not match: "
              + mismatch
              + ". Build both from the same game, seed and players, with one version of Gatun.");
    }
    return greeted;
  }

  /**
   * Reads the message for {@code tick} into the commands from {@code firstPlayer} on, if it has
   * arrived.
   */
  boolean receive(long tick, int firstPlayer, Command[] commands) {
    if (!receiveHello() || !nextMessage()) {
      return false;
    }

    try {
      require(incoming.kind() == PacketKind.COMMANDS, "it holds no commands");
      peerHash = incoming.getLong();
      InputSpans.Reader span = incoming.spans();
      for (int i = 0; i < commands.length; i++) {
        require(span.next(app.players()), "it lacks a command");
        require(span.first == tick && span.ticks == 1, "it is not for that tick");
        require(span.player == firstPlayer + i, "it is not for that player");
        codec.read(
            incomingBytes.limit(span.offset + span.length).position(span.offset), commands[i]);
        require(!incomingBytes.hasRemaining(), "a command is too long");
      }
      require(!span.next(app.players()), "it has too many commands");
      return true;
    } catch (Malformed | IllegalArgumentException bad) {
      throw new IllegalStateException(
          "The peer's message for tick "
              + tick
              + " was dropped ("
              + bad.getMessage()
              + "). Run the same game on both ends.",
          bad);
    }
  }

  private boolean nextMessage() {
    boolean complete = pipe.receive(incomingBytes);
    incoming.open(complete ? incomingBytes.limit() : 0);
    return complete;
  }

  /** Returns what differs at the other end, or null. */
  private @Nullable String readHello() {
    try {
      require(
          incoming.kind() == PacketKind.HELLO
              && incoming.upTo(Integer.MAX_VALUE) == Packet.PROTOCOL_VERSION,
          "no hello");
      for (Map.Entry<String, Object> ours : game.entrySet()) {
        String theirs = incoming.text(Transport.MAX_MESSAGE_BYTES);
        if (!theirs.equals(ours.getValue().toString())) {
          return ours.getKey() + " is " + ours.getValue() + " here and " + theirs + " there";
        }
      }
      return null;
    } catch (Malformed unreadable) {
      return "the other end does not speak protocol " + Packet.PROTOCOL_VERSION;
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Malformed(otherwise);
    }
  }

  void close() {
    pipe.close();
  }
}
