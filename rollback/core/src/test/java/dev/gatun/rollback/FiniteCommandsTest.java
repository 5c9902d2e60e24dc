package dev.gatun.rollback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.World;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Relative;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FiniteCommandsTest {
  record Keys(float f, double d, @Real int r, @Relative float turn) {}

  record Hello(@Real int r) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Route(@Real int r, @Real int[] points) {}

  private static final OrderType<Hello> HELLO = OrderType.of(Hello.class);
  private static final OrderType<Route> ROUTE = OrderType.of(Route.class);
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class, HELLO, 2, 8, ROUTE);
  private static final RealField REAL = KEYS.realField("r");
  private static final Numbers FLOATS = Numbers.floats();

  @AutoClose private final App app = App.builder(rules -> rules.commands(KEYS)).build();

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
  void anAppsInputRefusesEachKindOfNumberAsItIsSet(double value) {
    for (Field field : KEYS.fields()) {
      refused(() -> app.input(0).setBits(field, FLOATS.fromDouble(field, value)), value);
    }
    int real = FLOATS.fromDouble(value);
    refused(() -> app.input(0).join().set(HELLO.realField("r"), real), value);
    refused(() -> app.input(0).addOrder(ROUTE).set(ROUTE.realField("r"), real), value);
    refused(
        () -> app.input(0).addOrder(ROUTE).addItem().set(ROUTE.realField("points"), real), value);
    app.step();
    assertThat(app.command(0, 0).get(REAL)).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
  void aRealInAnyPartOfACommandIsRefusedByEveryWayIn(double value) {
    int real = FLOATS.fromDouble(value);
    app.step();
    for (Consumer<Command> spoil :
        List.<Consumer<Command>>of(
            command -> command.set(REAL, real),
            command -> command.join().set(HELLO.realField("r"), real),
            command -> command.addOrder(ROUTE).set(ROUTE.realField("r"), real),
            command -> command.addOrder(ROUTE).addItem().set(ROUTE.realField("points"), real))) {
      Command command = new Command(KEYS);
      command.addOrder(ROUTE).addItem();
      spoil.accept(command);
      refused(() -> app.record(0, command), value);
      refused(() -> app.correct(0, 0, command), value);
      refused(() -> app.input(0).add(command), value);
      try (World world = World.builder().build()) {
        refused(() -> world.step(List.of(command)), value);
      }
      refused(() -> throughBytes(command, FLOATS), value);
      assertThat(throughBytes(command, Numbers.fixed()).sameAs(command)).isTrue();
    }
    app.step();
    assertThat(app.command(0, 1).sameAs(new Command(KEYS))).isTrue();
  }

  @Test
  void motionThatSumsToInfinityIsRefused() {
    app.input(0).set(KEYS.floatField("turn"), Float.MAX_VALUE);
    refused(
        () -> app.input(0).set(KEYS.floatField("turn"), Float.MAX_VALUE), Double.POSITIVE_INFINITY);
  }

  private static Command throughBytes(Command command, Numbers numbers) {
    CommandCodec codec = new CommandCodec(KEYS, numbers);
    ByteBuffer bytes = ByteBuffer.allocate(codec.maxBytes());
    codec.write(command, bytes);
    Command read = new Command(KEYS);
    codec.read(bytes.flip(), read);
    return read;
  }

  private static void refused(ThrowingCallable call, double value) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("cannot be " + value);
  }
}
