package dev.gatun.ecs;

import static dev.gatun.ecs.Parts.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.column.IntColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Each misuse names its cause, and undoes its tick along with what earlier systems did in it. */
class SystemMisuseTest {
  private static final SystemSpec EARLIER =
      SystemSpec.named("earlier")
          .writes(HEALTH, SCORE)
          .exclusive(
              (world, tick) -> {
                world.writeChunks(Query.all(HEALTH), chunk -> chunk.write(CURRENT).fill(-1));
                world.set(POINTS, 5);
                tick.outbox().spawn(UNIT);
              });

  private final AtomicReference<World> running = new AtomicReference<>();

  @Test
  void writingWhatIsOnlyRead() {
    assertAborts(
        "System \"aim\" wrote Health.current but declares only reads(Health). Add Health to writes(...).",
        SystemSpec.named("aim").reads(HEALTH).perChunk((chunk, _) -> chunk.write(CURRENT)));
    assertAborts(
        "Add Health to writes(...)",
        SystemSpec.named("aim").reads(HEALTH).perChunk((chunk, _) -> chunk.set(0, CURRENT, 1)));
  }

  @Test
  void declaringAConstantThatIsNotYetInitialised() {
    assertThatThrownBy(() -> SystemSpec.named("s").writes(HEALTH, null))
        .hasMessageContaining("move the system to another class");
  }

  @Test
  void touchingWhatIsNotDeclared() {
    assertAborts(
        "Add Position to reads(...)",
        SystemSpec.named("s").reads(HEALTH).perChunk((chunk, _) -> chunk.read(X)));
    assertAborts(
        "Add Score to reads(...)",
        SystemSpec.named("s").exclusive((world, _) -> world.get(POINTS)));
    assertAborts(
        "Add Health to looksUp(...)",
        SystemSpec.named("s")
            .reads(HEALTH)
            .perChunk((chunk, tick) -> tick.start().get(chunk.entity(0), CURRENT)));
    assertAborts(
        "Add Hit to sends(...)",
        SystemSpec.named("s").exclusive((_, tick) -> tick.outbox().send(HIT, Entity.NONE)));
    assertAborts(
        "Add Hit to receives(...)", SystemSpec.named("s").exclusive((_, tick) -> tick.inbox(HIT)));
    assertAborts(
        "volatile",
        SystemSpec.named("s").reads(HEALTH).perChunk((chunk, _) -> chunk.get(0, STRENGTH)));
  }

  @Test
  void reachingTheWorldFromInside() {
    assertAborts(
        "used during a tick", SystemSpec.named("s").exclusive((_, _) -> running.get().view()));
    assertAborts(
        "Cannot edit while a tick",
        SystemSpec.named("s").exclusive((_, _) -> running.get().edit(_ -> {})));
    assertAborts(
        "Cannot close while a tick",
        SystemSpec.named("s").exclusive((_, _) -> running.get().close()));
  }

  @Test
  void aColumnKeptForALaterSystem() {
    AtomicReference<IntColumn.Writable> kept = new AtomicReference<>();
    SystemSpec keep =
        SystemSpec.named("keep")
            .writes(HEALTH)
            .perChunk((chunk, _) -> kept.set(chunk.write(CURRENT)));
    assertAborts(
        "kept past its system \"keep\"",
        keep,
        SystemSpec.named("use").writes(HEALTH).perChunk((_, _) -> kept.get().set(0, 1)));
    assertThatThrownBy(() -> kept.get().fill(0)).hasMessageContaining("kept past its system");
  }

  @Test
  void aRowOutsideTheChunk() {
    assertAborts(
        "Row 3 is outside this chunk of 3 rows",
        SystemSpec.named("s").reads(POSITION).perChunk((chunk, _) -> chunk.read(X).get(3)));
    assertAborts(
        "Row -1 is outside",
        SystemSpec.named("s").writes(POSITION).perChunk((chunk, _) -> chunk.set(-1, X, 1f)));
  }

  @Test
  void aProvisionalReferenceUsedAsAHandle() {
    assertAborts(
        "provisional reference is good only",
        SystemSpec.named("s")
            .writes(HEALTH)
            .exclusive((world, tick) -> world.set(tick.outbox().spawn(UNIT), CURRENT, 1)));
  }

  @Test
  void anOperationThatFailsAtTheBarrier() {
    assertAborts(
        "an operation of system \"s\" failed: Entity 0#1 has no Link",
        SystemSpec.named("s")
            .reads(HEALTH)
            .perChunk((chunk, _) -> chunk.outbox(0).set(chunk.entity(0), TO, Entity.NONE)));
  }

  @Test
  void whatASystemWasGivenIsUselessAfterItsTick() {
    List<Runnable> uses = new ArrayList<>();
    long[] reference = {0};
    SystemSpec keep =
        SystemSpec.named("keep")
            .writes(SCORE)
            .exclusive(
                (world, tick) -> {
                  Outbox outbox = tick.outbox();
                  if (reference[0] != 0) {
                    outbox.destroy(reference[0]);
                  }
                  reference[0] = outbox.spawn(UNIT);
                  uses.addAll(
                      List.of(
                          () -> world.set(POINTS, 1),
                          () -> world.count(),
                          () -> tick.number(),
                          () -> outbox.spawn(UNIT)));
                });
    try (World world = builder(keep).build()) {
      world.step();
      assertThat(uses)
          .hasSize(4)
          .allSatisfy(
              use ->
                  assertThatThrownBy(use::run)
                      .hasMessageContaining("kept past its system \"keep\""));
      assertThatThrownBy(world::step).hasCauseInstanceOf(StaleHandleException.class);
    }
  }

  @Test
  void declarationsThatCannotWorkAreRefusedUpFront() {
    assertThatThrownBy(() -> SystemSpec.named("s").writes(SCORE).perChunk((_, _) -> {}))
        .hasMessageContaining("writes a singleton");
    assertThatThrownBy(() -> builder(EARLIER, EARLIER).build())
        .hasMessageContaining("registered twice");
    assertThatThrownBy(
            () ->
                builder(
                        SystemSpec.named("in").receives(HIT).exclusive((_, _) -> {}),
                        SystemSpec.named("out").sends(HIT).exclusive((_, _) -> {}))
                    .build())
        .hasMessageContaining("only earlier systems receive");
  }

  @Test
  void aReceiverBeforeAllItsSendersIsRefusedThoughAnotherComesAfter() {
    SystemSpec early = SystemSpec.named("early").receives(HIT).exclusive((_, _) -> {});
    SystemSpec send = SystemSpec.named("send").sends(HIT).exclusive((_, _) -> {});
    SystemSpec relay = SystemSpec.named("relay").receives(HIT).sends(HIT).exclusive((_, _) -> {});
    SystemSpec late = SystemSpec.named("late").receives(HIT).exclusive((_, _) -> {});

    assertThatThrownBy(() -> builder(early, send, late).build())
        .hasMessageContainingAll("\"early\" receives Hit", "Register it after \"send\"");
    assertThatThrownBy(() -> builder(relay, late).build())
        .hasMessageContainingAll("\"relay\" receives Hit", "only later systems");
    builder(send, early, relay, late).build().close();
    builder(early).build().close();
  }

  private void assertAborts(String message, SystemSpec... systems) {
    try (World world = builder(EARLIER).systems(systems).threads(2).build()) {
      running.set(world);
      long[] units = spawnUnits(world, 3);
      assertThatThrownBy(world::step)
          .isInstanceOf(TickAbortedException.class)
          .hasMessageContainingAll("Tick 0 was undone", message);
      assertThat(world.tick()).isZero();
      assertThat(world.view().count()).isEqualTo(3);
      assertThat(world.view().get(units[2], CURRENT)).isEqualTo(2);
      assertThat(world.view().get(POINTS)).isZero();
    }
  }
}
