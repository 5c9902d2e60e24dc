package dev.gatun.rollback.engine;

import dev.gatun.ecs.math.Numbers;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an app's builder was told of the match. Whatever it was not told is null. */
public record MatchChoices(
    @Nullable Long seed,
    @Nullable Long publicSeed,
    @Nullable Integer players,
    @Nullable Integer entities,
    @Nullable Map<String, String> options,
    Numbers.@Nullable Mode numbers) {}
