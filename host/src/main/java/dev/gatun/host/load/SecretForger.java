package dev.gatun.host.load;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.replication.Audience;
import dev.gatun.replication.plan.GroupSpec;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Changes at random whatever one client may not see of one state, by the declarations alone. It
 * leaves positions, motion, leaders and parents, whose past decides the cells and segments of what
 * is seen.
 */
final class SecretForger implements ShadowServer.Forgery {
  /** How many values it has changed. */
  long forged;

  private final ReplicationSpec declared;
  private final WorldView world;
  private final ViewAudit.Observer client;
  private final SplittableRandom random;
  private final Map<Long, AuditedEntity> replicated = new HashMap<>();
  private final Map<Long, AuditedEntity> seen = new HashMap<>();
  private final List<Long> unseen = new ArrayList<>(List.of(Entity.NONE));

  SecretForger(
      ReplicationSpec declared,
      WorldView world,
      ViewAudit.Observer client,
      SplittableRandom random) {
    this.declared = declared;
    this.world = world;
    this.client = client;
    this.random = random;
    world.forEach(
        Query.all(),
        entity -> {
          AuditedEntity subject = AuditedEntity.of(declared, world, entity);
          if (subject != null) {
            replicated.put(entity, subject);
          }
          if (subject != null && client.mayKnow(subject)) {
            seen.put(entity, subject);
          } else {
            unseen.add(entity);
          }
        });
  }

  /** Whether the client may get a group of the entity, or of the singletons, that passes a test. */
  private boolean isSent(long entity, Predicate<GroupSpec> test) {
    AuditedEntity subject = seen.get(entity);
    return entity == Entity.NONE
        ? declared.singletons().stream().anyMatch(test)
        : subject != null
            && subject.kind().groups().stream()
                .anyMatch(group -> test.test(group) && isAmong(group.audience(), subject));
  }

  private boolean isAmong(Audience audience, AuditedEntity subject) {
    return audience == Audience.EVERYONE
        || client.owns(subject)
        || (audience == Audience.TEAM && subject.team() >= 0 && subject.team() == client.team());
  }

  @Override
  public boolean has(long entity, Component<?> component, boolean really) {
    boolean flips =
        random.nextInt(16) == 0
            && !component.equals(Parent.TYPE)
            && !isSent(entity, group -> group.components().contains(component))
            && declared.kinds().stream()
                .map(KindSpec::members)
                .noneMatch(
                    query ->
                        query.requiredTerms().contains(component)
                            || query.excludedTerms().contains(component));
    return really != flips;
  }

  @Override
  public long bits(long entity, Field holder, Field field, long real) {
    if (random.nextBoolean()) {
      return real;
    }
    AuditedEntity subject = replicated.get(entity);
    long bits;
    if (subject != null && decidesPlace(subject.kind(), field)) {
      bits = real;
    } else if (isSent(entity, group -> group.covers(holder))) {
      bits = field instanceof EntityField && isUnseen(real) ? anyUnseen() : real;
    } else {
      bits = secretBits(subject, holder, field, real);
    }
    forged += bits == real ? 0 : 1;
    return bits;
  }

  private static boolean decidesPlace(KindSpec kind, Field field) {
    return field.equals(Parent.ENTITY)
        || kind.groups().stream().anyMatch(group -> group.maxError() > 0 && group.covers(field))
        || switch (kind.place()) {
          case KindSpec.Place.At at -> field.equals(at.x()) || field.equals(at.y());
          case KindSpec.Place.Following following -> field.equals(following.leader());
          case KindSpec.Place.Private _, KindSpec.Place.Everywhere _ -> false;
        };
  }

  /** Owners, teams and hiding change only in ways that leave this client's rights as they are. */
  private long secretBits(@Nullable AuditedEntity subject, Field holder, Field field, long real) {

    int team = client.team();
    long other = random.nextInt(8);
    if (subject != null && field.equals(subject.kind().owner())) {
      return real == client.player() || other == client.player() ? real : other;
    } else if (subject != null && field.equals(subject.kind().team())) {
      return real == team || other == team || client.owns(subject) ? real : other;
    } else if (subject != null && field.equals(subject.kind().hiddenFrom())) {
      long flipped = real ^ (1L << random.nextInt(7) & ~(team < 0 ? 0 : 1L << team));
      return team < 0 && (real == 0 || flipped == 0) ? real : flipped;
    }
    return switch (field) {
      case GrowingField _ -> 0;
      case BooleanField _ -> 1 - real;
      case EnumField<?> choice -> random.nextInt(choice.constants().size());
      case EntityField _ -> anyUnseen();
      case IntField _, LongField _ -> holder instanceof TextField ? 'x' : random.nextInt(128);
      default -> world.numbers().fromDouble(field, random.nextDouble());
    };
  }

  private boolean isUnseen(long entity) {
    return entity == Entity.NONE || (world.isAlive(entity) && !seen.containsKey(entity));
  }

  private long anyUnseen() {
    return unseen.get(random.nextInt(unseen.size()));
  }

  @Override
  public boolean emits(TickLog.Emitted events, int event) {
    for (ReplicationSpec.Event declaration : declared.events()) {
      if (declaration.type().equals(events.type(event))) {
        long first = declaration.atTarget() ? events.target(event) : events.source(event);
        AuditedEntity subject = replicated.get(first);
        return subject == null
            || (seen.containsKey(first) && isAmong(declaration.audience(), subject));
      }
    }
    return false;
  }
}
