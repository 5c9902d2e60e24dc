package dev.gatun.quic;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.match.Match;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.Game;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;

/**
 * A relay or a player for {@link NatTest}, in a process of its own. A relay or host first prints
 * its invite. A player answers a line of input with a line of figures. Each ends with its input.
 */
final class NatPeer {
  record Sum(int value) {}

  record Keys(int key) {}

  private static final Component<Sum> SUM = Component.of(Sum.class);
  private static final IntField VALUE = SUM.intField("value");
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  private static final IntField KEY = KEYS.intField("key");

  static final Game GAME =
      rules ->
          rules
              .commands(KEYS)
              .setUp(world -> world.spawn(Archetype.of(SUM)))
              .systems(
                  SystemSpec.named("mix")
                      .writes(SUM)
                      .perChunk(
                          (chunk, tick) -> {
                            var sum = chunk.write(VALUE);
                            for (int player = 0; player < rules.players(); player++) {
                              sum.set(
                                  0, (sum.get(0) * 31 + tick.command(player).get(KEY)) % 65_521);
                            }
                          }));

  private static final Semaphore questions = new Semaphore(0);

  private NatPeer() {}

  public static void main(String[] args) {
    Thread.ofPlatform().daemon().start(NatPeer::readQuestions);
    SessionBuilder builder =
        Session.builder(GAME).timeout(Duration.ofSeconds(15)).onEvent(NatPeer::failOnTrouble);
    InetSocketAddress everywhere = new InetSocketAddress(7460);
    switch (args[0]) {
      case "relay" -> {
        answer(Relay.listen(Identity.generate(), everywhere).invite());
        questions.acquireUninterruptibly();
      }
      case "join" -> {
        QuicClient client = QuicClient.to(Invite.parse(args[1]));
        play(builder.join(client, System::nanoTime), client::isDirect);
      }
      default -> {
        QuicServer server =
            args[0].equals("via")
                ? QuicServer.via(Identity.generate(), Invite.parse(args[2]))
                : QuicServer.listen(Identity.generate(), everywhere);
        answer(server.invite());
        MatchSettings settings =
            MatchSettings.of(GAME.name(), Mode.ROLLBACK, Integer.parseInt(args[1]));
        play(builder.host(server, System::nanoTime, settings), server::isDirect);
      }
    }
  }

  private static void readQuestions() {
    while (IO.readln() != null) {
      questions.release();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void answer(Object answer) {
    IO.println("> " + answer);
  }

  private static void failOnTrouble(SessionEvent event) {
    if (event instanceof SessionEvent.Dropped
        || event instanceof SessionEvent.Reconnecting
        || event instanceof SessionEvent.Desynced
        || event instanceof SessionEvent.Closed) {
      IO.println(event);
      Runtime.getRuntime().halt(1);
    }
  }

  /** The figures are the confirmed tick, and how many members this one reaches directly. */
  private static void play(Session session, IntPredicate isDirect) {
    for (long before = System.nanoTime(); ; ) {
      LockSupport.parkNanos(16_000_000);
      long now = System.nanoTime();
      Match match = session.match();
      if (match == null) {
        session.poll();
      } else {
        match
            .localPlayers()
            .forEach(own -> match.input(own).set(KEY, (int) match.tick() / 7 + own));
        match.advanceNanos(now - before);
      }
      before = now;
      if (questions.tryAcquire()) {
        long direct = session.members().stream().filter(each -> isDirect.test(each.peer())).count();
        answer((match == null ? 0 : match.confirmedTick()) + " " + direct);
      }
    }
  }
}
