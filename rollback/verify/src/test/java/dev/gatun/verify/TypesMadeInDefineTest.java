package dev.gatun.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Rules;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A game whose every app has types of its own still passes commands between those apps. */
class TypesMadeInDefineTest {
  record Purse(int coins) {}

  record Keys(int stick) {}

  record Pay(int coins) {}

  private static void define(Rules rules) {
    Component<Purse> purse = Component.singleton(Purse.class);
    IntField coins = purse.intField("coins");
    OrderType<Pay> join = OrderType.of(Pay.class);
    OrderType<Pay> earn = join.named("Earn");
    OrderType<Pay> spend = join.named("Spend");
    CommandType<Keys> keys = CommandType.of(Keys.class, join, 1, 0, earn, spend);
    rules.commands(keys);
    rules.systems(
        SystemSpec.named("pay")
            .writes(purse)
            .exclusive(
                (world, tick) -> {
                  CommandView command = tick.command(0);
                  int sum = world.get(coins) + command.get(keys.intField("stick"));
                  sum += command.joins() ? command.joinPayload().get(join.intField("coins")) : 0;
                  if (command.orderCount() > 0) {
                    var order = command.order(0);
                    sum +=
                        order.type() == earn
                            ? order.get(earn.intField("coins"))
                            : -order.get(spend.intField("coins"));
                  }
                  world.set(coins, sum);
                }));
  }

  private static App app() {
    return App.builder(TypesMadeInDefineTest::define).build();
  }

  private static Command random(CommandType<?> type, SplittableRandom random) {
    Command command = new Command(type);
    command.set(type.intField("stick"), random.nextInt(3));
    OrderType<?> order = type.orderTypes().get(random.nextInt(2));
    command.addOrder(order).set(order.intField("coins"), random.nextInt(9));
    if (random.nextBoolean()) {
      command.join().set(type.joinType().intField("coins"), random.nextInt(9));
    }
    return command;
  }

  @Test
  void anotherAppsCommandsActAsItsOwn() {
    try (App source = app();
        App recorded = app();
        App entered = app()) {
      SplittableRandom random = new SplittableRandom(1);
      for (int tick = 0; tick < 40; tick++) {
        Command command = random(source.commandType(), random);
        source.record(0, command);
        recorded.record(0, command);
        entered.input(0).add(command);
        source.step();
        recorded.step();
        entered.step();
        assertThat(recorded.correct(0, tick, command)).isFalse();
        assertThat(recorded.hash()).isEqualTo(source.hash()).isEqualTo(entered.hash());
      }
    }
  }

  @Test
  void theSyncTestPasses() {
    CommandType<?> type;
    try (App app = app()) {
      type = app.commandType();
    }
    Bot.Provider bots =
        new Bot.Provider() {
          @Override
          public String game() {
            return "game";
          }

          @Override
          public Bot create(int player, long seed) {
            SplittableRandom random = new SplittableRandom(seed);
            return (_, _, input) -> input.add(random(type, random));
          }
        };
    SyncTest.of(App.builder(TypesMadeInDefineTest::define)).bots(bots).run(40).assertPassed();
  }

  @Test
  void aTypeThatOnlyHasTheSameNameIsToldApart() {
    CommandType<Keys> bare = CommandType.of(Keys.class);
    try (App app = app()) {
      assertThatThrownBy(() -> app.record(0, new Command(bare)))
          .hasMessageContaining("got a Keys with other fields or orders");
      assertThatThrownBy(() -> app.input(0).set(bare.intField("stick"), 1))
          .hasMessageContaining("Call CommandType.of once");
    }
  }
}
