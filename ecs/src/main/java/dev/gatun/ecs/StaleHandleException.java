package dev.gatun.ecs;

/** A handle was used that names no entity of that state. */
public final class StaleHandleException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Describes the use of {@code entity}. */
  public StaleHandleException(long entity) {
    super(
        entity == Entity.NONE
            ? "Entity.NONE names no entity. A handle field starts as that, so test for it first."
            : Entity.isProvisional(entity)
                ? "A provisional reference is good only in the outboxes of the tick that spawned it. To keep the entity, write the reference to a handle field through the outbox."
                : Entity.generation(entity) == 0
                    ? entity
                        + " is no handle, but may be a row or an index. For a row's entity, use chunk.entity(row)."
                    : "Entity "
                        + Entity.toString(entity)
                        + " is not alive: it was destroyed, rolled back, or not yet spawned in the state that was asked. Test isAlive first.");
  }
}
