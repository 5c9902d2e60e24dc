package dev.gatun.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.ecs.view.ComponentRecord;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.MirroredTypesException;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A record with its mark, the type that the engine makes of it, and the code that does the same.
 */
final class MarkedRecord {
  private record Made(RecordType<?> type, CodeBlock code) {}

  final TypeElement element;
  final RecordKind kind;
  final ClassName view;
  final StandIns standIns;
  final RecordType<?> type;
  final CodeBlock typeCode;

  MarkedRecord(TypeElement element, StandIns standIns) {
    this.element = element;
    this.standIns = standIns;
    kind = kindOf(element);
    String viewName = text("view", kind.viewName(element.getSimpleName().toString()));
    if (!SourceVersion.isIdentifier(viewName) || SourceVersion.isKeyword(viewName)) {
      throw new Mistake(
          element, "\"" + viewName + "\" is no class name. Give the view a simple one.");
    }
    view = ClassName.get(ClassName.get(element).packageName(), viewName);
    requireVisible(element, element);
    try {
      Made made = named(make(standIns.of(element)), text("name", ""));
      type = made.type;
      typeCode = made.code;
    } catch (IllegalArgumentException refusal) {
      String message = String.valueOf(refusal.getMessage());
      String path = message.split(" ", 2)[0];
      String own = element.getSimpleName() + ".";
      throw new Mistake(
          path.startsWith(own) ? declaration(path.substring(own.length())) : element, message);
    }
  }

  private static RecordKind kindOf(TypeElement element) {
    List<RecordKind> kinds =
        Stream.of(RecordKind.values())
            .filter(kind -> element.getAnnotation(kind.mark) != null)
            .toList();
    if (element.getKind() != ElementKind.RECORD) {
      throw new Mistake(element, element.getSimpleName() + " is not a record. Declare it as one.");
    }
    if (kinds.size() != 1) {
      throw new Mistake(
          element,
          element.getSimpleName()
              + " has several marks. Declare a record for each, and nest this.");
    }
    return kinds.getFirst();
  }

  /** A string of the mark, which all kinds of mark call the same. */
  private String text(String name, String otherwise) {
    return element.getAnnotationMirrors().stream()
        .filter(mark -> mark.getAnnotationType().toString().equals(kind.mark.getName()))
        .flatMap(mark -> mark.getElementValues().entrySet().stream())
        .filter(value -> value.getKey().getSimpleName().contentEquals(name))
        .map(value -> value.getValue().getValue().toString())
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse(otherwise);
  }

  private Made make(Class<? extends Record> record) {
    return switch (kind) {
      case COMPONENT -> component(record, element.getAnnotation(ComponentRecord.class).tier());
      case SINGLETON -> made(Component.singleton(record), "singleton");
      case GRID -> made(Component.grid(record), "grid");
      case MESSAGE -> made(MessageType.of(record), "of");
      case EVENT -> made(EventType.of(record), "of");
      case ORDER -> made(OrderType.of(record), "of");
      case COMMAND -> command(record, element.getAnnotation(CommandRecord.class));
    };
  }

  private Made made(RecordType<?> type, String factory, CodeBlock... arguments) {
    List<CodeBlock> all =
        new ArrayList<>(List.of(CodeBlock.of("$T.class", ClassName.get(element))));
    all.addAll(List.of(arguments));
    return new Made(
        type, CodeBlock.of("$T.$L($L)", type.getClass(), factory, CodeBlock.join(all, ",$W")));
  }

  private Made component(Class<? extends Record> record, Tier tier) {
    return tier == Tier.TEMPORAL
        ? made(Component.of(record), "of")
        : made(Component.of(record, tier), "of", CodeBlock.of("$T.$L", Tier.class, tier));
  }

  private Made command(Class<? extends Record> record, CommandRecord mark) {
    List<MarkedRecord> joins = orders(mark::join);
    List<MarkedRecord> orders = orders(mark::orders);
    OrderType<?>[] types = orders.stream().map(order -> order.type).toArray(OrderType<?>[]::new);
    int maxOrders = mark.maxOrders();
    int maxItems = mark.maxItems();
    for (OrderType<?> order : types) {
      if (maxOrders == 0 || (maxItems == 0 && order.items() != null)) {
        throw new Mistake(
            element,
            "%s has no room for a %s order. Give its mark a %s."
                .formatted(
                    element.getSimpleName(), order, maxOrders == 0 ? "maxOrders" : "maxItems"));
      }
    }
    List<CodeBlock> arguments = new ArrayList<>();
    joins.forEach(join -> arguments.add(CodeBlock.of("$T.TYPE", join.view)));
    arguments.add(CodeBlock.of("$L, $L", maxOrders, maxItems));
    orders.forEach(order -> arguments.add(CodeBlock.of("$T.TYPE", order.view)));
    return made(
        joins.isEmpty()
            ? CommandType.of(record, maxOrders, maxItems, types)
            : CommandType.of(
                record, (OrderType<?>) joins.getFirst().type, maxOrders, maxItems, types),
        "of",
        arguments.toArray(CodeBlock[]::new));
  }

  /** The compiler hands out the classes that a mark names only by throwing them. */
  private List<MarkedRecord> orders(Supplier<Object> classes) {
    try {
      throw new AssertionError(classes.get());
    } catch (MirroredTypesException named) {
      return named.getTypeMirrors().stream()
          .filter(type -> type == null || !type.toString().equals(Record.class.getName()))
          .map(this::order)
          .toList();
    } catch (AnnotationTypeMismatchException notFound) {
      throw new Unresolved();
    }
  }

  private MarkedRecord order(TypeMirror type) {
    if (type == null || type.getKind() != TypeKind.DECLARED) {
      throw new Unresolved();
    }
    TypeElement order = (TypeElement) ((DeclaredType) type).asElement();
    if (order.getAnnotation(RecordKind.ORDER.mark) == null) {
      throw new Mistake(element, order.getSimpleName() + " is no order. Mark it @OrderRecord.");
    }
    return new MarkedRecord(order, standIns);
  }

  private static Made named(Made made, String name) {
    if (name.isEmpty()) {
      return made;
    }
    RecordType<?> type =
        switch (made.type) {
          case Component<?> component -> component.named(name);
          case MessageType<?> message -> message.named(name);
          case EventType<?> event -> event.named(name);
          case OrderType<?> order -> order.named(name);
          case CommandType<?> command -> command;
        };
    return new Made(type, CodeBlock.of("$L.named($S)", made.code, name));
  }

  /** Whether other packages can name the record, and so its view. */
  boolean isPublic() {
    return nesting(element).allMatch(type -> type.getModifiers().contains(Modifier.PUBLIC));
  }

  /** Refuses a type that the generated class could not name. */
  void requireVisible(TypeElement type, Element at) {
    boolean isNear = ClassName.get(type).packageName().equals(view.packageName());
    if (nesting(type)
        .map(Element::getModifiers)
        .anyMatch(it -> isNear ? it.contains(Modifier.PRIVATE) : !it.contains(Modifier.PUBLIC))) {
      throw new Mistake(
          at,
          "%s is hidden from the generated class %s. %s."
              .formatted(
                  type.getSimpleName(),
                  view.simpleName(),
                  isNear ? "Remove private from it and the classes around it" : "Make it public"));
    }
  }

  private static Stream<Element> nesting(Element type) {
    return Stream.iterate(type, it -> it instanceof TypeElement, Element::getEnclosingElement);
  }

  /**
   * Where a field such as {@code path[2].x} is declared, or the last part of that path in this
   * top-level class.
   */
  Element declaration(String path) {
    Element found = element;
    TypeElement record = element;
    for (String name : path.replaceAll("\\[\\d+]", "").split("\\.", -1)) {
      // The compiler knows the line of a component's field, but not always of the component.
      VariableElement part =
          ElementFilter.fieldsIn(record.getEnclosedElements()).stream()
              .filter(field -> field.getSimpleName().contentEquals(name))
              .findFirst()
              .orElse(null);
      if (part == null || !topLevel(record).equals(topLevel(element))) {
        break;
      }
      found = part;
      TypeMirror type =
          part.asType() instanceof ArrayType it ? it.getComponentType() : part.asType();
      if (type instanceof DeclaredType nested) {
        record = (TypeElement) nested.asElement();
      }
    }
    return found;
  }

  private static ClassName topLevel(TypeElement type) {
    return ClassName.get(type).topLevelClassName();
  }
}
