package dev.gatun.quic;

import dev.gatun.quic.route.Route;
import dev.gatun.quic.route.Seal;
import dev.gatun.rollback.Transport;
import io.netty.buffer.ByteBuf;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A host's or a guest's place in a relay's room. Once it has been in the room, it dials again
 * whenever it loses the relay. Only the network thread uses it, unless a method says otherwise.
 */
final class RelayLink {
  private static final int REDIAL_SECONDS = 2;
  private static final int SILENCE_SECONDS = 5;
  private static final int ANSWER_SECONDS = 10;

  /** How an attempt to get into the room came out. */
  sealed interface Outcome {
    record Entered(Route relay) implements Outcome {}

    record Failed(String reason) implements Outcome {}
  }

  final String room;

  private final QuicSocket socket;
  private final QuicSocket.Server server;
  private final Supplier<ByteBuf> request;
  private final Consumer<Route> onEntered;
  private @Nullable CompletableFuture<Outcome> attempt;
  private boolean hasEntered;
  private volatile @Nullable QuicConnection connection;
  private volatile @Nullable String failure;
  private volatile boolean closed;

  private RelayLink(
      QuicSocket socket,
      QuicSocket.Server server,
      String room,
      Supplier<ByteBuf> request,
      Consumer<Route> onEntered) {
    this.socket = socket;
    this.server = server;
    this.room = room;
    this.request = request;
    this.onEntered = onEntered;
  }

  static QuicSocket.Server server(Invite invite, Trust trust) {
    return QuicSocket.Server.of(Route.Kind.RELAY, invite.address(), trust);
  }

  static RelayLink toOwnRoom(QuicSocket socket, QuicSocket.Server server, String token) {
    byte[] key = Seal.newSecret();
    return new RelayLink(
        socket, server, Codes.room(key), () -> StreamRecords.openRoom(key, token), _ -> {});
  }

  /** The listener gets the route to the relay each time that there is a new one. */
  static RelayLink toRoom(
      QuicSocket socket, QuicSocket.Server server, String room, Consumer<Route> onEntered) {
    return new RelayLink(socket, server, room, () -> StreamRecords.enterRoom(room), onEntered);
  }

  /** Dials, unless this is in the room or on its way there. */
  CompletableFuture<Outcome> enter() {
    if (attempt != null) {
      return attempt;
    }
    CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    QuicConnection dialled = new QuicConnection(Transport.HOST);
    attempt = outcome;
    connection = dialled;
    dialled.onRecord((kind, _) -> kind == StreamRecords.IN_ROOM && entered(dialled, outcome));
    dialled.onEnd(reason -> lost(reason, outcome));
    socket.dial(dialled, server, socket.router().direct(server.address()), request);
    Runnable giveUp =
        () -> {
          if (!outcome.isDone()) {
            dialled.end("no relay answered at " + QuicSocket.format(server.address()));
          }
        };
    var _ = socket.thread().schedule(giveUp, ANSWER_SECONDS, TimeUnit.SECONDS);
    return outcome;
  }

  private boolean entered(QuicConnection dialled, CompletableFuture<Outcome> outcome) {
    hasEntered = true;
    failure = null;
    watch(dialled);
    onEntered.accept(dialled.route());
    return outcome.complete(new Outcome.Entered(dialled.route()));
  }

  /** A relay that has crashed is noticed long before QUIC's own timeout. */
  private void watch(QuicConnection entered) {
    if (entered.route().silence().toSeconds() >= SILENCE_SECONDS) {
      entered.end("the relay has stopped answering");
    } else if (!entered.hasEnded()) {
      var _ = socket.thread().schedule(() -> watch(entered), 1, TimeUnit.SECONDS);
    }
  }

  private void lost(String reason, CompletableFuture<Outcome> outcome) {
    attempt = null;
    failure = reason;
    outcome.complete(new Outcome.Failed(reason));
    if (hasEntered && !closed) {
      var _ = socket.thread().schedule(this::enterAgain, REDIAL_SECONDS, TimeUnit.SECONDS);
    }
  }

  private void enterAgain() {
    if (!closed) {
      var _ = enter();
    }
  }

  /** On any other thread: enters the room, or returns why not. */
  Optional<String> enterAndWait() {
    Outcome outcome =
        CompletableFuture.completedFuture(this)
            .thenComposeAsync(RelayLink::enter, socket.thread())
            .join();
    return outcome instanceof Outcome.Failed(String reason)
        ? Optional.of(reason)
        : Optional.empty();
  }

  /** On any thread: why this is not in the room, if an attempt has failed since it last was. */
  Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** On any other thread: leaves the room. */
  void close() {
    closed = true;
    QuicConnection last = connection;
    if (last != null) {
      last.finish();
      last.awaitClosed();
    }
  }
}
