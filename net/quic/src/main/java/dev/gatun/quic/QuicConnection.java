package dev.gatun.quic;

import dev.gatun.match.connection.PeerText;
import dev.gatun.quic.route.Path;
import dev.gatun.quic.route.Route;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.Transport.Arrival;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownReadComplete;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamFrame;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One QUIC connection with its one stream, and the queues between the network thread and the
 * caller's.
 */
final class QuicConnection {
  private static final int MAX_QUEUED_BYTES = 1 << 20;
  private static final int MAX_QUEUED_DATAGRAMS = 1024;

  // Until the host's thread has seen the connection, which a stuck one never does.
  private static final int MAX_UNSEEN_BYTES = 4096;
  private static final int MAX_UNSEEN_DATAGRAMS = 16;

  private static final int OVERHEAD_BYTES = 64;
  private static final int KEEP_ALIVE_SECONDS = 2;
  private static final int LINGER_MILLIS = 1000;
  private static final int MAX_REASON_BYTES = 256;

  /** What the network thread hands over. */
  record Item(Arrival kind, ByteBuffer bytes) {}

  /** Reads a record that is no message. It returns false if that came out of turn. */
  interface RecordReader {
    boolean read(byte kind, ByteBuf record);
  }

  final int peer;

  private final Queue<Item> arrived = new ConcurrentLinkedQueue<>();
  private final AtomicInteger bytesIn = new AtomicInteger();
  private final AtomicInteger bytesOut = new AtomicInteger();
  private final AtomicInteger datagramsIn = new AtomicInteger();
  private final AtomicInteger datagramsOut = new AtomicInteger();
  private final AtomicBoolean ended = new AtomicBoolean();
  private volatile boolean seen;
  private volatile @Nullable QuicChannel quic;
  private volatile @Nullable QuicStreamChannel stream;

  private volatile @Nullable Route route;

  // The network thread's own.
  private final List<Runnable> closeTasks = new ArrayList<>();
  private RecordReader reader = (_, _) -> false;
  private Consumer<String> endListener = _ -> {};

  /** Whether the client has said what it wants. No message or datagram may come before. */
  private boolean opened;

  private boolean hasRead;

  /** The peer is {@link Transport#HOST} at the end that dials. */
  QuicConnection(int peer) {
    this.peer = peer;
    seen = peer == Transport.HOST;
  }

  void onRecord(RecordReader reader) {
    this.reader = reader;
  }

  /** Sets who is told the reason when the peer or the network ends this connection. */
  void onEnd(Consumer<String> listener) {
    endListener = listener;
  }

  /** Runs a task on the network thread when QUIC's connection has closed, after earlier ones. */
  void onClose(Runnable task) {
    closeTasks.add(task);
  }

  /** On the network thread: takes over a QUIC connection, and the route beneath it. */
  void attach(QuicChannel channel, Route beneath) {
    quic = channel;
    route = beneath;
    channel.pipeline().addLast(new Datagrams());
    var _ =
        channel
            .closeFuture()
            .addListener(
                _ -> {
                  end(closeReason(channel));
                  closeTasks.forEach(Runnable::run);
                  // Later, since QUIC may still be writing its last packet.
                  channel.eventLoop().execute(beneath::close);
                });
    if (ended.get()) {
      var _ = channel.close();
    }
  }

  private String closeReason(QuicChannel channel) {
    if (channel.isTimedOut()) {
      return "the connection timed out";
    }
    // The first release knows no route's secret, and closes the connection when it gets one.
    boolean atOnce = peer == Transport.HOST && !hasRead && !route().hasAnswered();
    return "the other end closed the connection"
        + (atOnce ? " at once, so it may run an older version of Gatun" : "");
  }

  Route route() {
    return Objects.requireNonNull(route);
  }

  boolean isDirect() {
    Route beneath = route;
    return beneath != null && beneath.path() instanceof Path.Direct;
  }

  /**
   * On the network thread: ends this connection after a while, unless something is done by then.
   */
  void endUnless(BooleanSupplier done, int seconds) {
    Runnable check =
        () -> {
          if (!done.getAsBoolean()) {
            end("");
          }
        };
    Future<?> timer =
        Objects.requireNonNull(quic).eventLoop().schedule(check, seconds, TimeUnit.SECONDS);
    onClose(() -> timer.cancel(false));
  }

  /** On the network thread: takes over the stream, from which on this counts as connected. */
  void attach(QuicStreamChannel channel) {
    if (stream != null || ended.get()) {
      var _ = channel.parent().close();
      return;
    }
    stream = channel;
    arrived.add(new Item(Arrival.CONNECTED, ByteBuffer.allocate(0)));
    channel
        .pipeline()
        .addLast(
            new LengthFieldBasedFrameDecoder(Transport.MAX_MESSAGE_BYTES + 5, 0, 4, 0, 4),
            new Messages());
  }

  /** On a client's network thread: takes over its new stream, and says what it wants. */
  void open(QuicStreamChannel channel, ByteBuf secret, ByteBuf opening) {
    write(channel, secret);
    write(channel, opening);
    opened = true;
    attach(channel);
    keepAlive(channel);
  }

  /** On a server's network thread: the client has said what it wants. */
  void markOpened() {
    opened = true;
    reader = (_, _) -> false;
  }

  /** On a server's network thread: tells the client why it must go. */
  void refuse(String reason) {
    sendRecord(StreamRecords.refusal(reason));
    finish();
  }

  /** On the network thread: sends a small record, which cannot wait as a message can. */
  void sendRecord(ByteBuf record) {
    if (ended.get() || bytesOut.get() > 2 * MAX_QUEUED_BYTES) {
      record.release();
      end("the other end does not read");
    } else {
      write(Objects.requireNonNull(stream), record);
    }
  }

  /** On the host's thread: takes over a connection that was routed to it. */
  void see() {
    seen = true;
    QuicStreamChannel channel = Objects.requireNonNull(stream);
    if (channel.isActive()) {
      channel.eventLoop().execute(() -> throttle(channel));
    }
  }

  boolean isSeen() {
    return seen;
  }

  boolean isOpened() {
    return opened;
  }

  boolean hasEnded() {
    return ended.get();
  }

  private void keepAlive(QuicStreamChannel channel) {
    if (channel.isActive() && !ended.get()) {
      if (bytesOut.get() == 0) {
        write(channel, StreamRecords.keepAlive());
      }
      var _ =
          channel
              .eventLoop()
              .schedule(() -> keepAlive(channel), KEEP_ALIVE_SECONDS, TimeUnit.SECONDS);
    }
  }

  private boolean hasStream() {
    return stream != null;
  }

  /** On the network thread: queues the last arrival, and closes the connection. */
  void end(String reason) {
    if (ended.compareAndSet(false, true)) {
      arrived.add(new Item(Arrival.DISCONNECTED, StandardCharsets.UTF_8.encode(reason)));
      QuicChannel channel = quic;
      if (channel != null) {
        var _ = channel.close();
      }
      endListener.accept(reason);
    }
  }

  /** Ends the stream, and gives the peer a moment to read it and close the connection. */
  void finish() {
    QuicChannel channel = quic;
    QuicStreamChannel messages = stream;
    if (channel == null || messages == null) {
      ended.set(true);
      if (channel != null) {
        var _ = channel.close();
      }
    } else if (ended.compareAndSet(false, true)) {
      // As a write, so that it queues behind the messages that still wait for room.
      var _ = messages.writeAndFlush(QuicStreamFrame.EMPTY_FIN);
      var _ =
          channel
              .eventLoop()
              .schedule(
                  () -> {
                    var _ = channel.close();
                  },
                  LINGER_MILLIS,
                  TimeUnit.MILLISECONDS);
    }
  }

  void awaitClosed() {
    QuicChannel channel = quic;
    if (channel != null) {
      channel.closeFuture().awaitUninterruptibly(2 * LINGER_MILLIS);
    }
  }

  void sendDatagram(ByteBuffer datagram) {
    QuicChannel channel = quic;
    if (channel != null
        && hasStream()
        && !ended.get()
        && datagramsOut.get() < MAX_QUEUED_DATAGRAMS) {
      datagramsOut.incrementAndGet();
      ByteBuf bytes =
          channel.alloc().directBuffer(datagram.remaining()).writeBytes(datagram.duplicate());
      var _ = channel.writeAndFlush(bytes).addListener(_ -> datagramsOut.decrementAndGet());
    }
  }

  boolean sendMessage(ByteBuffer message) {
    QuicStreamChannel channel = stream;
    if (channel == null || ended.get() || bytesOut.get() + message.remaining() > MAX_QUEUED_BYTES) {
      return false;
    }
    write(channel, StreamRecords.message(message));
    return true;
  }

  private void write(QuicStreamChannel channel, ByteBuf record) {
    int weight = record.readableBytes() + OVERHEAD_BYTES;
    bytesOut.addAndGet(weight);
    var _ = channel.writeAndFlush(record).addListener(_ -> bytesOut.addAndGet(-weight));
  }

  @Nullable Item take() {
    Item item = arrived.poll();
    QuicStreamChannel channel = stream;
    if (item != null && item.kind() == Arrival.DATAGRAM) {
      datagramsIn.decrementAndGet();
    } else if (item != null && item.kind() == Arrival.MESSAGE && channel != null) {
      int weight = item.bytes().remaining() + OVERHEAD_BYTES;
      int before = bytesIn.getAndAdd(-weight);
      if (before > MAX_QUEUED_BYTES && before - weight <= MAX_QUEUED_BYTES) {
        channel.eventLoop().execute(() -> throttle(channel));
      }
    }
    return item;
  }

  /** While the queue is full nothing is read, so QUIC's flow control holds the sender back. */
  private void throttle(QuicStreamChannel channel) {
    channel.config().setAutoRead(bytesIn.get() <= (seen ? MAX_QUEUED_BYTES : MAX_UNSEEN_BYTES));
  }

  private final class Datagrams extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
      if (hasStream()
          && opened
          && !ended.get()
          && datagram.readableBytes() <= Transport.MAX_DATAGRAM_BYTES
          && datagramsIn.get() < (seen ? MAX_QUEUED_DATAGRAMS : MAX_UNSEEN_DATAGRAMS)) {
        datagramsIn.incrementAndGet();
        arrived.add(new Item(Arrival.DATAGRAM, ByteBuffer.wrap(ByteBufUtil.getBytes(datagram))));
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      end(cause.toString());
    }
  }

  private final class Messages extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf record) {
      if (!record.isReadable() || ended.get()) {
        return;
      }
      hasRead = true;
      byte kind = record.readByte();
      if (kind == StreamRecords.REFUSAL && peer == Transport.HOST) {
        int length = Math.min(record.readableBytes(), MAX_REASON_BYTES);
        end(PeerText.printable(record.readCharSequence(length, StandardCharsets.UTF_8).toString()));
      } else if (kind != StreamRecords.MESSAGE || !opened) {
        if (kind == StreamRecords.MESSAGE || !reader.read(kind, record)) {
          end("a record came out of turn");
        }
      } else {
        byte[] message = ByteBufUtil.getBytes(record);
        bytesIn.addAndGet(message.length + OVERHEAD_BYTES);
        arrived.add(new Item(Arrival.MESSAGE, ByteBuffer.wrap(message)));
        throttle((QuicStreamChannel) context.channel());
      }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof ChannelInputShutdownReadComplete) {
        channelInactive(context);
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      QuicChannel channel = (QuicChannel) context.channel().parent();
      end(closeReason(channel));
      var _ = channel.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      end("a bad record: " + cause.getMessage());
    }
  }
}
