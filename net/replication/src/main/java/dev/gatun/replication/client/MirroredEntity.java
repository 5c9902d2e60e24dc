package dev.gatun.replication.client;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.wire.Protocol;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entity of a {@link Mirror}, or its singletons. It is reused a snapshot after the entity has
 * gone.
 */
public final class MirroredEntity {
  final ReceivedValues shared;
  @Nullable ReceivedValues own;

  long serverHandle;
  long networkId;

  /** The place among the mirror's entities, or -1 once it has gone. */
  int position;

  long changedSnapshot;
  boolean isListedAsMover;

  /** The latest snapshot that gave or took a copy, and so may have changed which fields it has. */
  long reshapedTick = -1;

  /** Changes when a handle field comes to name another entity. */
  long referenceDigest;

  private final Mirror mirror;

  MirroredEntity(Mirror mirror) {
    this.mirror = mirror;

    shared = new ReceivedValues(mirror.plan.mostValues);
  }

  /** The owner's copy has all that the shared one has, and more exactly. */
  ReceivedValues copy() {
    return own != null && own.encoding != null ? own : shared;
  }

  public KindEncoding encoding() {
    return Objects.requireNonNull(copy().encoding);
  }

  public long networkId() {
    return networkId;
  }

  /** The entity's handle in the server's world. */
  public long serverHandle() {
    return serverHandle;
  }

  public KindSpec kind() {
    return encoding().kind;
  }

  /** Whether this client's player owns the entity. */
  public boolean isOwn() {
    return own != null && own.encoding != null;
  }

  /** For how many ticks the budget held back what the latest snapshot brought of it, or 0. */
  public int lateTicks() {
    return copy().readSnapshot == mirror.snapshots ? copy().lateTicks : 0;
  }

  /** Whether the client holds this group of the {@link #encoding}. */
  public boolean holds(int group) {
    return (copy().groups & 1 << group) != 0;
  }

  public boolean has(Component<?> component) {
    GroupLayout[] groups = encoding().groups;
    for (int i = 0; i < groups.length; i++) {
      if (holds(i) && component.equals(groups[i].optional)) {
        return true;
      }
    }
    return encoding().archetype.components().contains(component);
  }

  /** Whether the client was sent the field. */
  public boolean knows(Field field) {
    KindEncoding.Spot spot = encoding().spot(field);
    return spot != null && holds(spot.group());
  }

  /**
   * A single field's bits as of the mirror's tick, or its initial ones if unknown. A handle is
   * given as a network id.
   */
  public long bits(Field field) {
    KindEncoding.Spot spot = encoding().spot(field);
    return spot == null || !holds(spot.group()) || field instanceof GrowingField
        ? field.initialBits()
        : bits(encoding().groups[spot.group()], spot.index());
  }

  /** The same for a field of a group that is held. */
  public long bits(GroupLayout group, int field) {
    return resolve(group.fields[field], copy().bits(group, field, mirror.tick()));
  }

  /** The length of a list of a group that is held. */
  public int size(GroupLayout.ListLayout list) {
    return copy().lists[list.number].size() / list.items.length;
  }

  public long item(GroupLayout.ListLayout list, int index, int part) {
    return resolve(
        list.items[part], copy().lists[list.number].get(index * list.items.length + part));
  }

  private long resolve(FieldCodec codec, long bits) {
    return codec.field instanceof EntityField ? mirror.networkIdOf(bits) : bits;
  }

  /** Returns whether the entities that the handle fields name are other than at the last call. */
  boolean resolveReferences() {
    long digest = 0;
    for (int groups = encoding().referringGroups & copy().groups;
        groups != 0;
        groups &= groups - 1) {
      GroupLayout group = encoding().groups[Integer.numberOfTrailingZeros(groups)];
      for (int i = 0; i < group.fields.length; i++) {
        digest =
            group.fields[i].field instanceof EntityField
                ? Protocol.mix(digest, bits(group, i))
                : digest;
      }
      for (GroupLayout.ListLayout list : group.lists) {
        for (int i = 0; i < size(list) * list.items.length; i++) {
          digest = Protocol.mix(digest, item(list, i / list.items.length, i % list.items.length));
        }
      }
    }
    boolean differs = digest != referenceDigest;
    referenceDigest = digest;
    return differs;
  }
}
