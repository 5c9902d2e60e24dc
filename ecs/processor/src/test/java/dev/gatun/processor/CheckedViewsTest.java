package dev.gatun.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import dev.gatun.verify.Checker;
import dev.gatun.verify.Finding;
import dev.gatun.verify.Rule;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The checker accepts generated code, and sees the mistakes that are made through it. */
class CheckedViewsTest {
  private abstract static class OneSystem implements Game {
    @Override
    public void define(Rules rules) {
      rules.systems(SystemSpec.named("test").exclusive(this::run));
    }

    abstract void run(LiveWorld world, Tick tick);
  }

  private static final class Right extends OneSystem {
    @Override
    void run(LiveWorld world, Tick tick) {
      Numbers numbers = tick.numbers();
      var creature = Creatures.of(world, 1);
      creature.mass(numbers.add(creature.mass(), creature.path().x(0)));
      creature.hitStop(creature.hitStop() + creature.dice().nextInt(3) + creature.legsToes(0, 1));
      creature.path().add(numbers.of(2), creature.type());
      creature.name(Greetings.of(tick, tick.command(0).joinPayload()).name());
      FloorView.of(world).height(0, 0, ScoreView.of(world).latest().size());
      Booms.emit(tick.outbox(), 0, 0).value(creature.mass());
      world.writeChunks(
          Weights.ALL, chunk -> Weights.write(chunk).mass(0, Weights.read(chunk).mass(1)));
    }
  }

  private static final class MixesReals extends OneSystem {
    @Override
    void run(LiveWorld world, Tick tick) {
      var creature = Creatures.of(world, 1);
      creature.mass(25);
      creature.hitStop(creature.mass() * 2);
      creature.path().add(3, creature.type());
      world.writeChunks(Creatures.ALL, chunk -> Creatures.write(chunk).mass(0, 4));
    }
  }

  @SuppressWarnings("UnusedVariable")
  private static final class Cache implements DerivedResource {
    final List<Object> views = new ArrayList<>();
    long handle;
    Bodies body;

    @Override
    public void invalidate() {
      views.clear();
    }
  }

  private static final class KeepsViews implements Game {
    private static final Derived<Cache> CACHE = Derived.of("cache", _ -> new Cache());

    @Override
    public void define(Rules rules) {
      rules.systems(SystemSpec.named("test").uses(CACHE).exclusive(KeepsViews::run));
    }

    private static void run(LiveWorld world, Tick tick) {
      Cache cache = tick.derived(CACHE);
      cache.handle = Bodies.of(world, 1).entity();
      cache.body = Bodies.of(world, 1);
      cache.views.add(Creatures.of(world, 1).path());
    }
  }

  @Test
  void rightCodePassesInBothProfiles() {
    Checker.check(new Right()).assertPassed();
    Checker.check(new Right(), Numbers.fixed()).assertPassed();
  }

  @Test
  void aMisusedRealIsFoundAtTheGamesOwnLine() {
    assertThat(Checker.check(new MixesReals()).findings())
        .hasSize(4)
        .allMatch(it -> it.rule() == Rule.REALS && it.file().equals("CheckedViewsTest.java"));
  }

  @Test
  void notEvenADerivedResourceMayKeepAView() {
    assertThat(Checker.check(new KeepsViews()).findings())
        .map(Finding::problem)
        .hasSize(2)
        .allMatch(problem -> problem.startsWith("Keeps a generated view in"));
  }
}
