package dev.gatun.ecs.schema;

import org.jspecify.annotations.Nullable;

/**
 * A {@code long} marked {@link Relation}. It is read, written and stored like any other {@link
 * EntityField}, so marking a handle changes no save, schema or hash. Immutable.
 */
public final class RelationField extends EntityField {
  static final String MISPLACED =
      "is marked @Relation, which is only for an entity's component, and neither in a list nor volatile. Mark it @Handle instead";

  private final Relation declared;

  RelationField(FieldSpec spec, Relation declared) {
    super(spec);
    this.declared = declared;
  }

  /** What happens when the target dies. */
  public Relation.Rule rule() {
    return declared.value();
  }

  /** The field by which the sources of one target are listed, if there is one. */
  public @Nullable IntField order() {
    return declared.orderedBy().isEmpty() ? null : owner().intField(declared.orderedBy());
  }

  /** Whether cycles are refused. */
  public boolean isAcyclic() {
    return declared.acyclic();
  }

  void requireFit(Tier tier, boolean singleton) {
    if (singleton || tier == Tier.VOLATILE) {
      throw new IllegalArgumentException(this + " " + MISPLACED + ".");
    }
    if (tier == Tier.STATIC && rule() == Relation.Rule.CLEAR) {
      throw new IllegalArgumentException(
          this
              + " is static, so it cannot be cleared when its target dies. Make the component"
              + " temporal, or declare @Relation(DESTROY_SOURCE).");
    }
    order(); // Refuses a name that is no whole number's.
  }
}
