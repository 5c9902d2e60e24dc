package dev.gatun.replication.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.Replication;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A declaration, with the encodings that it leads to in one number mode. */
public final class Plan {
  /** A type of event, and its value, its tag and its own fields. */
  public static final class EventLayout {
    public final ReplicationSpec.Event declared;
    public final int number;
    public final FieldCodec[] fields;

    EventLayout(ReplicationSpec.Event declared, int number, Numbers numbers) {
      this.declared = declared;
      this.number = number;
      fields =
          Stream.concat(
                  Stream.of(EventType.VALUE, EventType.TAG), declared.type().fields().stream())
              .map(field -> new FieldCodec(field, null, numbers))
              .toArray(FieldCodec[]::new);
    }
  }

  public final ReplicationSpec declared;
  public final Numbers numbers;
  public final List<EventLayout> events;

  /** The most values and lists that an entity of any kind has. The singletons are not counted. */
  public final int mostValues;

  private final KindEncoding[] encodings;
  private final Map<EventType<?>, EventLayout> byType = new HashMap<>();

  /** Checks the declaration against a world of the game. */
  public Plan(Replication replication, WorldView world) {
    declared = replication.declared();
    numbers = world.numbers();
    List<KindSpec> kinds = new ArrayList<>(declared.kinds());
    kinds.addFirst(
        KindSpec.of(
            "singletons", Query.all(), new KindSpec.Place.Everywhere(), declared.singletons()));
    encodings = new KindEncoding[2 * kinds.size()];
    Arrays.setAll(encodings, i -> new KindEncoding(kinds.get(i / 2), i / 2, i % 2 == 1, numbers));
    mostValues =
        Stream.of(encodings).skip(2).mapToInt(encoding -> encoding.valueCount).max().orElse(0);
    events =
        IntStream.range(0, declared.events().size())
            .mapToObj(i -> new EventLayout(declared.events().get(i), i, numbers))
            .toList();
    events.forEach(event -> byType.put(event.declared.type(), event));
    if (world.components().contains(Parent.TYPE)) {
      declared.kinds().forEach(kind -> kind.checkOwnerOfChildren(declared.kinds()));
    }
    for (Component<?> component : components()) {
      if (!world.components().contains(component)) {
        throw new IllegalArgumentException(
            "The replication names "
                + component
                + ", which the game does not have. Pass it to rules.components, or use this game's own replication.");
      }
    }
  }

  public int encodingCount() {
    return encodings.length;
  }

  /** Twice a kind's number gives its shared encoding, and one more its owner's. */
  public KindEncoding encoding(int number) {
    return encodings[number];
  }

  public @Nullable EventLayout event(EventType<?> type) {
    return byType.get(type);
  }

  public List<KindSpec> kinds() {
    return declared.kinds();
  }

  /** Every component that a replica can have. */
  public List<Component<?>> components() {
    return Stream.concat(
            kinds().stream().flatMap(kind -> kind.members().requiredTerms().stream()),
            groups().flatMap(group -> group.components().stream()))
        .distinct()
        .toList();
  }

  /** Whether some client is sent the field. */
  public boolean sends(Field field) {
    return groups().anyMatch(group -> group.covers(field));
  }

  /** Whether the field is sent, and always unquantised and to everyone. */
  public boolean sendsExactlyToEveryone(Field field) {
    return sends(field) && groups().allMatch(group -> group.keepsExactForAll(field));
  }

  public boolean sendsEvent(EventType<?> type) {
    return byType.containsKey(type);
  }

  private Stream<GroupSpec> groups() {
    return Stream.concat(
        declared.singletons().stream(), kinds().stream().flatMap(kind -> kind.groups().stream()));
  }

  /**
   * What the two ends must agree on. The low half stands for the meaning of a snapshot's bytes, and
   * the high half for the prediction.
   */
  public long digest() {
    CRC32C sum = new CRC32C();
    for (KindEncoding each : encodings) {
      sum.update((each.kind + " " + each.archetype + Arrays.toString(each.groups)).getBytes(UTF_8));
    }
    for (EventLayout event : events) {
      sum.update((event.declared.type() + Arrays.toString(event.fields)).getBytes(UTF_8));
    }
    long snapshots = sum.getValue();
    sum.reset();
    sum.update(declared.prediction().toString().getBytes(UTF_8));
    return sum.getValue() << Integer.SIZE | snapshots;
  }

  /** How the other end's digest differs from this one's, or null if it does not. */
  public @Nullable String differenceFrom(long digest) {
    long differing = digest ^ digest();
    if ((int) differing != 0) {
      return "the replication differs: use the same kinds, groups and events";
    }
    return differing == 0
        ? null
        : "the Prediction differs: use the same systems, interpolated fields, times and lag compensation";
  }
}
