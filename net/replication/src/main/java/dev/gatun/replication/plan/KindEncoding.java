package dev.gatun.replication.plan;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.Audience;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the groups of one kind are encoded. Clients near an entity share one encoding of it, as
 * declared. Its owner gets another, with every group and nothing quantised.
 */
public final class KindEncoding {
  /** A field's group, and its number among that group's single fields or among its lists. */
  public record Spot(int group, int index) {}

  public final KindSpec kind;

  /** The kind's number. The singletons are kind 0. */
  public final int kindNumber;

  public final boolean isOwn;
  public final Archetype archetype;
  public final GroupLayout[] groups;
  public final int valueCount;
  public final int listCount;

  /** A bit for each group that only the entity's team gets. */
  public final int teamGroups;

  /** A bit for each group that holds handles. */
  public final int referringGroups;

  private final Map<Field, Spot> spots = new HashMap<>();

  KindEncoding(KindSpec kind, int kindNumber, boolean isOwn, Numbers numbers) {
    this.kind = kind;
    this.kindNumber = kindNumber;
    this.isOwn = isOwn;
    List<Component<?>> required = kind.members().requiredTerms();
    archetype = Archetype.of(required.toArray(Component<?>[]::new));
    List<GroupLayout> layouts = new ArrayList<>();
    int values = 0;
    int lists = 0;
    boolean isShown = !(kind.place() instanceof KindSpec.Place.Private);
    for (GroupSpec spec : kind.groups()) {
      if (isOwn || (isShown && spec.audience() != Audience.OWNER)) {
        Component<?> first = spec.components().getFirst();
        Component<?> optional = first.isSingleton() || required.contains(first) ? null : first;
        GroupLayout group = new GroupLayout(spec, isOwn, optional, numbers, values, lists);
        for (int i = 0; i < group.fields.length; i++) {
          spots.put(group.fields[i].field, new Spot(layouts.size(), i));
        }
        for (int i = 0; i < group.lists.length; i++) {
          spots.put(group.lists[i].field, new Spot(layouts.size(), i));
        }
        layouts.add(group);
        values += group.valueCount();
        lists += group.lists.length;
      }
    }
    groups = layouts.toArray(GroupLayout[]::new);
    valueCount = values;
    listCount = lists;
    teamGroups = mask(group -> !isOwn && group.spec.audience() == Audience.TEAM);
    referringGroups = mask(KindEncoding::refers);
  }

  /** A bit for each group that passes the test. */
  public int mask(Predicate<GroupLayout> test) {
    return IntStream.range(0, groups.length)
        .filter(i -> test.test(groups[i]))
        .map(i -> 1 << i)
        .sum();
  }

  private static boolean refers(GroupLayout group) {
    return Stream.concat(
            Stream.of(group.fields), Stream.of(group.lists).flatMap(list -> Stream.of(list.items)))
        .anyMatch(codec -> codec.field instanceof EntityField);
  }

  public @Nullable Spot spot(Field field) {
    return spots.get(field);
  }

  /** This encoding's place in {@link Plan#encoding}. */
  public int number() {
    return 2 * kindNumber + (isOwn ? 1 : 0);
  }
}
