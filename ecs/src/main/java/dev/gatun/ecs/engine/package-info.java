/**
 * The one way by which the engine's other modules reach into a world. It speaks of components,
 * fields, tables and rows, and never of pages.
 *
 * <ul>
 *   <li>The columns of a live or retained state: {@code StateReader}.
 *   <li>The rows that changed: {@code ChangedRows} since a revision, {@code TickChanges} in a tick.
 *   <li>Saving and loading a state: {@code StateContents} and {@code StateLoader}.
 *   <li>Lookup by network id: {@code NetworkIdIndex}.
 *   <li>A client's copy of a server's world: {@code WorldDefinition} and {@code EntityCopies}.
 *   <li>The worker threads, and the sync test's probes: {@code EngineWorld}.
 * </ul>
 *
 * <p>{@code Ranges} and {@code Sha256} need no world. They are here because most modules use them.
 */
@NullMarked
package dev.gatun.ecs.engine;

import org.jspecify.annotations.NullMarked;
