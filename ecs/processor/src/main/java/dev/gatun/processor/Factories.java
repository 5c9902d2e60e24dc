package dev.gatun.processor;

import com.palantir.javapoet.MethodSpec;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Singletons;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.OrderView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.Values;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The static methods that give a view, for each kind of record. */
final class Factories {
  private final MarkedRecord record;

  Factories(MarkedRecord record) {
    this.record = record;
  }

  List<MethodSpec> build() {
    return switch (record.kind) {
      case COMPONENT ->
          List.of(
              of("An entity, to be read", WorldView.class, "world", long.class, "entity"),
              of(
                  "An entity, to be read and written",
                  LiveWorld.class,
                  "world",
                  long.class,
                  "entity"),
              of(
                  "An entity or a new spawn, to be written through an outbox",
                  EntityValues.Writer.class,
                  "outbox",
                  long.class,
                  "entity"),
              of(
                  "One row of a chunk, of a search, or of the removed entities",
                  Rows.class,
                  "rows",
                  int.class,
                  "row"),
              method(
                  "of",
                  "A prefab, to be given its values",
                  "writing(prefab)",
                  Prefab.Editor.class,
                  "prefab"));
      case SINGLETON ->
          List.of(
              of("The singleton, to be read", Singletons.class, "world"),
              of("The singleton, to be read and written", LiveWorld.class, "world"),
              of("The singleton, to be written at the barrier", Outbox.class, "outbox"));
      case GRID ->
          List.of(
              of("The cells, to be read", Singletons.class, "world"),
              of("The cells, to be read and written", LiveWorld.class, "world"));
      case MESSAGE ->
          List.of(
              of("One message of an inbox", Inbox.class, "inbox", int.class, "message"),
              method(
                  "send",
                  "Sends a message of zeros, to be filled",
                  "send(outbox, TYPE, target)",
                  Outbox.class,
                  "outbox",
                  long.class,
                  "target"));
      case EVENT ->
          List.of(
              method(
                  "of",
                  "The event that a listener is told of",
                  "reading(event)",
                  Values.class,
                  "event"),
              method(
                  "emit",
                  "Emits an event of zeros, to be filled",
                  "emit(outbox, TYPE, source, target)",
                  Outbox.class,
                  "outbox",
                  long.class,
                  "source",
                  long.class,
                  "target"));
      case ORDER ->
          List.of(
              of(
                  "An order of this type, to be read",
                  WorldView.class,
                  "world",
                  OrderView.class,
                  "order"),
              of("The same in any system", Tick.class, "tick", OrderView.class, "order"),
              of("An order or a join of this type, to be filled", Order.class, "order"),
              method(
                  "add",
                  "Appends an order of zeros for the next tick, to be filled",
                  "of(input.addOrder(TYPE))",
                  PendingInput.class,
                  "input"),
              method(
                  "add",
                  "Appends an order of zeros to a command, to be filled",
                  "of(command.addOrder(TYPE))",
                  Command.class,
                  "command"));
      case COMMAND ->
          List.of(
              of("A command, to be read", CommandView.class, "command"),
              of("A command, to be filled", Command.class, "command"),
              of(
                  "What a player enters for the next tick, to be written",
                  PendingInput.class,
                  "input"));
    };
  }

  /** Passes its parameters on as they are. */
  private MethodSpec of(String summary, Object... parameters) {
    String arguments = parameters[1] + (parameters.length > 2 ? ", " + parameters[3] : "");
    return method("of", summary, "of(" + arguments + ")", parameters);
  }

  /** The parameters are classes and names in turn. */
  private MethodSpec method(String name, String summary, String call, Object... parameters) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addJavadoc("$L.\n", summary)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(record.view)
            .addStatement("return VIEWS.$L", call);
    for (int i = 0; i < parameters.length; i += 2) {
      method.addParameter((Class<?>) parameters[i], (String) parameters[i + 1]);
    }
    return method.build();
  }
}
