package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Lambda;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the objects of one type that are made at one place. */
final class Instance implements Value {
  /** How much is known of the objects. */
  enum Kind {
    /** Their class is {@code type}, and the analysis saw all that went into them. */
    EXACT,
    /** A library made them from values that the analysis saw. Their class may be a subtype. */
    FROM_LIBRARY,
    /** The same, and their order of iteration is unspecified. */
    UNORDERED,
    /** The engine gave them. Only their types say what they hold. */
    OPAQUE
  }

  final String type;
  final Kind kind;
  final CallPhase born;
  final @Nullable StepInContext made;
  final @Nullable Lambda lambda;

  /** The elements of an array, or all that was put into an object of the JDK's. */
  final ValueSet contents = new ValueSet();

  /** The objects that this one is a view of. */
  final ValueSet backing = new ValueSet();

  /** The callbacks that a library object keeps. */
  final ValueSet callbacks = new ValueSet();

  /** The first field that was seen to hold it, for messages. */
  @Nullable String label;

  boolean isInStaticField;

  /** Whether any code that the analysis saw puts something into it. */
  boolean isFilled;

  /** Whether it is an array of length 0, which can be shared because it cannot be written. */
  boolean hasNoRoom;

  private final Map<String, ValueSet> fields = new LinkedHashMap<>();
  private CallPhase lastUsed = CallPhase.INITIALISER;

  Instance(
      String type,
      Kind kind,
      CallPhase born,
      @Nullable StepInContext made,
      @Nullable Lambda lambda) {
    this.type = type;
    this.kind = kind;
    this.born = born;
    this.made = made;
    this.lambda = lambda;
  }

  ValueSet field(String qualifiedName) {
    return fields.computeIfAbsent(qualifiedName, _ -> new ValueSet());
  }

  /** A value that a lambda captured. */
  ValueSet capture(int index) {
    return field("#" + index);
  }

  /** All that it refers to, once the analysis has ended. */
  Stream<Value> references() {
    return Stream.concat(fields.values().stream(), Stream.of(contents, backing, callbacks))
        .flatMap(stored -> stored.last().stream())
        .map(value -> value instanceof Callback callback ? callback.target() : value);
  }

  void useIn(CallPhase phase) {
    lastUsed = phase.isAfter(lastUsed) ? phase : lastUsed;
  }

  boolean isUsedAfter(CallPhase phase) {
    return lastUsed.isAfter(phase);
  }

  /**
   * The objects, by where they are made. Unlike a label, that stays the same as the analysis runs.
   */
  String place() {
    String what = "the " + (type.equals(Classes.OBJECT) ? "collection" : Classes.simple(type));
    if (made == null || kind == Kind.OPAQUE) {
      return what;
    }
    StackTraceElement place = made.step().place();
    return what + " made at " + place.getFileName() + ":" + place.getLineNumber();
  }

  @Override
  public String toString() {
    return label == null ? place() : "the " + Classes.simple(type) + " in " + label;
  }
}
