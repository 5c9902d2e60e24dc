package dev.gatun.ecs.area;

/**
 * Who issued each event of a tick, spawns included. Only a tick that has been partial in some run
 * keeps that, and any other gives zeros.
 */
public interface Issuers {
  /** A number that stands for the system. */
  long issuingSystem(int event);

  /** The network id of the entity whose row it was, or 0 for an exclusive system. */
  long issuingEntity(int event);
}
