package dev.gatun.replication;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.replay.BadFileException;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.file.OutputFile;
import dev.gatun.replication.link.Journal;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** How to run a {@link ReplicationServer}. One thread at a time may use it. */
public final class ServerBuilder {
  private static final int MAX_BYTES_PER_SECOND = 1 << 30;

  // A server reads these only while it is built.
  final AppBuilder game;
  final Replication replication;
  final ConnectionOptions connection = new ConnectionOptions();
  long bytesPerSecond = 1 << 18;
  Detection detection;
  int validatedChunks;
  LongSupplier stopwatch = () -> 0;
  @Nullable Path journalFile;
  Consumer<? super ServerEvent> listener = ServerBuilder::logWarning;

  private boolean allowsScan;

  private @Nullable WritableByteChannel journalChannel;
  private int checkpointTicks = Recorder.DEFAULT_CHECKPOINT_TICKS;

  ServerBuilder(AppBuilder game, Replication replication) {
    // A server never reruns, so it needs no traces.
    this.game = game.copy().selectiveResimulation(false);
    this.replication = replication;
    detection = replication.declared.detection();
  }

  /**
   * Sets the secret that clients must show. By default it is the transport's: a QUIC server's
   * random one, or none within one process.
   */
  public ServerBuilder token(String token) {
    connection.setToken(token);
    return this;
  }

  /** Sets how long a client may be silent before it is dropped. The default is 5 s. */
  public ServerBuilder timeout(Duration timeout) {
    connection.setTimeout(timeout);
    return this;
  }

  /** Sets how long a client that has a seat may take to build the game. The default is 30 s. */
  public ServerBuilder patience(Duration patience) {
    connection.setPatience(patience);
    return this;
  }

  /** Sets how long the seat of a client that dropped is kept for it. The default is 20 s. */
  public ServerBuilder keepSeats(Duration time) {
    connection.setKeepSeats(time);
    return this;
  }

  /** Lets in this many clients with no seat. The default is none. */
  public ServerBuilder maxSpectators(int count) {
    connection.maxSpectators = Ranges.require("maxSpectators", count, 0, Transport.MAX_PEERS - 1);
    return this;
  }

  /**
   * Sets each client's budget. One that needs more is sent what matters most first, and the rest
   * later. The default is 256 KiB.
   */
  public ServerBuilder bytesPerSecond(long bytes) {
    bytesPerSecond = requireBudget(bytes);
    return this;
  }

  /** Finds changes in another way than the game declares. */
  public ServerBuilder detection(Detection detection) {
    this.detection = Objects.requireNonNull(detection, "detection");
    return this;
  }

  /** Accepts {@link Detection#SCAN}, whose cost follows the size of the world. */
  public ServerBuilder allowScan() {
    allowsScan = true;
    return this;
  }

  /**
   * Under {@link Detection#EXPLICIT}, also encodes this many chunks on each tick, in turn. A change
   * that nobody pushed is counted, sent, and named in a {@link ServerEvent.Unpushed}.
   */
  public ServerBuilder validateChunksPerTick(int chunks) {
    validatedChunks = Ranges.require("validateChunksPerTick", chunks, 0, 1 << 20);
    return this;
  }

  /**
   * Records a replay, and sends no tick until that holds it on disk. If the file exists, the server
   * resumes at its last state, with its seed and players, and refuses a builder that was given
   * others. One server at a time may use it.
   */
  public ServerBuilder journal(Path file) {
    return journal(file, Recorder.DEFAULT_CHECKPOINT_TICKS);
  }

  /** The same with a checkpoint every so many ticks, which is the most that resuming reruns. */
  public ServerBuilder journal(Path file, int checkpointTicks) {
    this.checkpointTicks = Ranges.require("checkpointTicks", checkpointTicks, 1, Integer.MAX_VALUE);
    journalFile = Objects.requireNonNull(file, "file");
    return this;
  }

  /** For tests, which stall and break the disk. */
  ServerBuilder journal(WritableByteChannel channel) {
    journalChannel = channel;
    return this;
  }

  /**
   * Gives {@link ServerFigures} its times, from a source of nanoseconds such as {@code
   * System::nanoTime}.
   */
  public ServerBuilder stopwatch(LongSupplier nanoTime) {
    stopwatch = Objects.requireNonNull(nanoTime, "nanoTime");
    return this;
  }

  /**
   * Sets who is told of events, between ticks. It may call the server, but not step it. By default
   * each {@link ServerEvent.Warning} is logged.
   */
  public ServerBuilder onEvent(Consumer<? super ServerEvent> listener) {
    this.listener = Objects.requireNonNull(listener, "listener");
    return this;
  }

  /**
   * Builds the game, and takes over the host's end of a transport. The clock gives nanoseconds.
   *
   * @throws BadFileException if the journal's file is there, and is no replay
   * @throws UncheckedIOException if the journal cannot be read or begun, or another server has it
   */
  public ReplicationServer host(Transport transport, LongSupplier nanoTime) {
    App app = null;
    OutputFile journal = null;
    try {
      if (detection == Detection.SCAN && !allowsScan) {
        throw new IllegalArgumentException(
            "Scan detection encodes every entity on every tick. Use tracked detection, which misses nothing either, or call allowScan().");
      }
      // Locked before it is read, or a server that is still running could add ticks in between.
      journal = journalFile == null ? null : OutputFile.beside(journalFile);
      boolean resumes = journalFile != null && Files.exists(journalFile);
      app = build(game, resumes);
      if (app.historyTicks() < replication.prediction.plan.historyTicks(app.ticksPerSecond())) {
        app.close();
        app = build(game.copy().history(replication.prediction.plan.lagLimit()), resumes);
      }
      ReplicationServer server = new ReplicationServer(app, this, transport, nanoTime, resumes);
      startJournal(server, app, journal);
      return server;
    } catch (IOException failure) {
      abandon(app, transport, journal, failure);
      throw new UncheckedIOException(
          "Cannot use the journal " + journalFile + ": " + causeAndCure(failure), failure);
    } catch (RuntimeException | Error failure) {
      abandon(app, transport, journal, failure);
      throw failure;
    }
  }

  private static String causeAndCure(IOException failure) {
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist. Make that folder, or choose another file.";
    }
    // The engine's own messages are whole sentences, which end with the cure.
    return String.valueOf(failure.getMessage()).endsWith(".")
        ? String.valueOf(failure.getMessage())
        : failure + ". Mend that cause, or choose another file.";
  }

  private App build(AppBuilder builder, boolean resumes) throws IOException {
    return resumes
        ? Journal.resume(Objects.requireNonNull(journalFile), builder)
        : seeded(builder).build();
  }

  /** A seed that could be guessed would be no secret. */
  private static AppBuilder seeded(AppBuilder builder) {
    return builder.choices().seed() != null
        ? builder
        : builder.copy().seed(new SecureRandom().nextLong());
  }

  private void startJournal(ReplicationServer server, App app, @Nullable OutputFile journal)
      throws IOException {
    try {
      if (journal != null) {
        server.attach(Journal.start(app, journal, checkpointTicks));
      } else if (journalChannel != null) {
        server.attach(new Journal(app, journalChannel, checkpointTicks));
      }
    } catch (IOException | RuntimeException failure) {
      server.close();
      throw failure;
    }
  }

  private static void abandon(
      @Nullable App app, Transport transport, @Nullable OutputFile journal, Throwable cause) {
    try {
      if (journal != null) {
        journal.discard();
      }
    } catch (IOException failure) {
      cause.addSuppressed(failure);
    }
    transport.close();
    if (app != null) {
      app.close();
    }
  }

  private static void logWarning(ServerEvent event) {
    if (event instanceof ServerEvent.Warning warning) {
      System.getLogger(ReplicationServer.class.getName())
          .log(System.Logger.Level.WARNING, warning.message());
    }
  }

  static long requireBudget(long bytes) {
    return Ranges.require("bytesPerSecond", bytes, 1, MAX_BYTES_PER_SECOND);
  }
}
