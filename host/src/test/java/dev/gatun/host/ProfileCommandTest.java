package dev.gatun.host;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.host.profile.ProfileReport;
import dev.gatun.host.profile.Profiler;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import java.io.StringWriter;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ProfileCommandTest {
  record Dense(float value) {}

  record Sparse(int value) {}

  record Still(int value) {}

  record Place(float x, float y) {}

  record Keys(int stick) {}

  private static final Component<Dense> DENSE = Component.of(Dense.class);
  private static final Component<Sparse> SPARSE = Component.of(Sparse.class);
  private static final Component<Still> STILL = Component.of(Still.class);
  private static final Component<Place> PLACE = Component.of(Place.class);
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  private static final int ROWS = 2048;

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private record Fidgets(String game) implements Bot.Provider {
    @Override
    public Bot create(int player, long seed) {
      return (_, tick, input) -> input.set(KEYS.intField("stick"), (int) tick);
    }
  }

  @Test
  void capturedBytesGoToTheComponentsThatWereWrittenAndEveryLateCommandIsACorrection() {
    SystemSpec fill =
        SystemSpec.named("fill")
            .writes(DENSE)
            .perChunk(
                (chunk, tick) ->
                    chunk.write(DENSE.floatField("value")).fill((float) tick.number()));
    SystemSpec poke =
        SystemSpec.named("poke")
            .writes(SPARSE)
            .exclusive(
                (world, tick) ->
                    world.set(
                        world.select(Query.all(SPARSE)).entity(7),
                        SPARSE.intField("value"),
                        (int) tick.number()));
    Game game =
        rules ->
            rules
                .commands(KEYS)
                .components(STILL)
                .systems(fill, poke)
                .setUp(
                    world ->
                        world.spawn(
                            Archetype.of(DENSE, SPARSE, STILL),
                            ROWS,
                            (chunk, _) -> chunk.write(SPARSE.intField("value")).fill(-1)));
    long[] played = {0};
    ProfileReport profile =
        Profiler.run(
            App.builder(game), new Fidgets("game"), 20, OptionalDouble.empty(), n -> played[0] = n);

    assertThat(profile.capturedBytes())
        .containsExactly(Map.entry("Dense", 4L * ROWS), Map.entry("Sparse", 4L));
    assertThat(profile.parts())
        .extracting(ProfileReport.Part::name)
        .containsExactlyInAnyOrder("fill", "poke", "(barrier)", "(capture)", "(between systems)");
    assertThat(profile.rollbacks())
        .extracting(ProfileReport.Rollback::ticks)
        .containsExactly(1, 2, 4, 8, 15);
    assertThat(profile.rollbacks()).allMatch(rollback -> rollback.corrections() == 33);
    assertThat(profile.resimulation().corrections()).isEqualTo(5 * 33);
    assertThat(profile.resimulation().wholeTicks())
        .doesNotContainKey(ResimulationReport.Fallback.OFF);
    assertThat(profile.warm().frames()).isEqualTo(10);
    assertThat(played[0]).isEqualTo(Profiler.ticks(20));
  }

  @Test
  void searchesGridBuildsAndLookupsAreCountedAndSampledInThePartThatMadeThem() {
    FloatField x = PLACE.floatField("x");
    FloatField y = PLACE.floatField("y");
    SpatialGrid wide = new SpatialGrid(Query.all(PLACE), x, y, 8);
    SpatialGrid fine = new SpatialGrid(Query.all(PLACE), x, y, 1);
    SystemSpec drift =
        SystemSpec.named("drift")
            .writes(PLACE)
            .perChunk((chunk, tick) -> chunk.set(0, x, (float) (tick.number() & 7)));
    SystemSpec seek =
        SystemSpec.named("seek")
            .reads(PLACE)
            .searches(wide)
            .perChunk(
                (chunk, tick) -> {
                  for (int row = 0; row < chunk.size(); row += 4) {
                    Neighbours _ =
                        tick.search(wide).from(chunk.get(row, x), chunk.get(row, y)).within(4f);
                  }
                });
    SystemSpec peek =
        SystemSpec.named("peek")
            .writes(DENSE)
            .looksUp(PLACE)
            .perChunk(
                (chunk, tick) -> {
                  float sum = 0;
                  for (int i = 0; i < 16 * chunk.size(); i++) {
                    sum += tick.start().get(chunk.entity(i % chunk.size()), x);
                  }
                  chunk.set(0, DENSE.floatField("value"), sum);
                });
    SystemSpec visit = SystemSpec.named("visit").reads(PLACE).perMember(fine, (_, _, _, _) -> {});
    Game game =
        rules ->
            rules
                .commands(KEYS)
                .systems(drift, seek, peek, visit)
                .setUp(
                    world ->
                        world.spawn(
                            Archetype.of(PLACE, DENSE),
                            ROWS,
                            (chunk, _) -> {
                              for (int row = 0; row < chunk.size(); row++) {
                                chunk.set(row, x, (float) (row & 31));
                                chunk.set(row, y, (float) (row >> 5));
                              }
                            }));

    ProfileReport profile =
        Profiler.run(
            App.builder(game).threads(2), new Fidgets("game"), 16, OptionalDouble.empty(), _ -> {});

    Map<String, ProfileReport.Part> parts =
        profile.parts().stream().collect(toMap(ProfileReport.Part::name, part -> part));
    assertThat(Stream.of("drift", "seek", "peek").map(parts::get))
        .extracting(ProfileReport.Part::searches, ProfileReport.Part::lookups)
        .containsExactly(tuple(0.0, 0.0), tuple(ROWS / 4.0, 0.0), tuple(0.0, 16.0 * ROWS));
    assertThat(parts.get("seek").searchNanos()).isGreaterThan(parts.get("seek").lookupNanos());
    assertThat(parts.get("peek").lookupNanos()).isGreaterThan(parts.get("peek").searchNanos());
    assertThat(parts.get("seek").gridNanos() + parts.get("(between systems)").gridNanos())
        .isPositive();
    assertThat(profile.text()).containsPattern("peek +0 +[0-9,]+ +32,768 ");
    assertThat(profile.resimulation().wholeTicks())
        .containsOnlyKeys(ResimulationReport.Fallback.NO_TRACE);
  }

  @Test
  void theCommandPrintsTextOrJsonAndRefusesTooFewTicks() {
    assertThat(run("profile swarm --entities 300 --ticks 16 --json")).isZero();
    JsonNode report = JsonMapper.shared().readTree(out.toString());
    assertThat(report.get("systemNanos").propertyNames()).contains("fly", "move", "strike");
    assertThat(report.get("parts").get(0).propertyNames())
        .containsExactlyInAnyOrder(
            "name",
            "nanos",
            "searchNanos",
            "gridNanos",
            "lookupNanos",
            "searches",
            "lookups",
            "samples");
    assertThat(report.get("historyBytes").asLong()).isPositive();

    assertThat(run("profile pong --players 2 --ticks 16")).isZero();
    assertThat(out.toString()).contains("Captured in a tick", "outside state", "15 ticks", "worst");

    assertThat(run("profile --ticks 3")).isEqualTo(2);
    assertThat(err.toString()).contains("--ticks must be at least 16");
  }

  private int run(String arguments) {
    return InProcess.gatun(out, err, arguments.split(" "));
  }
}
