package dev.gatun.rollback;

import dev.gatun.ecs.schema.CommandType;
import java.util.Map;

/**
 * What a running match was built from. Immutable. Only the engine makes one, and a later release
 * may add components.
 *
 * @param game the game's {@link Game#name}
 * @param version the game's {@link Game#version}
 * @param entities the size that the host asked for, or -1 if it left that to the game
 * @param schema the text that {@link AppBuilder#schema} gives, less volatile components
 * @param options what {@link AppBuilder#options} was given
 */
public record Settings(
    String game,
    int version,
    long seed,
    int players,
    int entities,
    int ticksPerSecond,
    CommandType<?> commandType,
    String schema,
    Map<String, String> options) {}
