package dev.gatun.examples.brawl.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.rollback.App;
import dev.gatun.rollback.BotPlayers;
import dev.gatun.rollback.event.Events;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class BrawlTest {
  @ParameterizedTest
  @FieldSource("dev.gatun.examples.brawl.rules.Stage#NAMES")
  void botsFightARoundToItsEnd(String stage) {
    try (App app =
        App.builder(new Brawl())
            .players(4)
            .options(Map.of("stage", stage, "stocks", "2"))
            .build()) {
      Map<Cue.Kind, Integer> cues = new EnumMap<>(Cue.Kind.class);
      Events.of(app)
          .addConfirmedListener(
              event -> {
                if (event.type() == Cues.TYPE) {
                  cues.merge(Cues.of(event).kind(), 1, Integer::sum);
                }
              });
      BotPlayers bots = new BotPlayers(new Bots(), app);
      while (!RoundView.of(app.view()).over()) {
        bots.play();
        app.step();
      }
      assertThat(RoundView.of(app.view()).ticksLeft()).isPositive();
      assertThat(cues).containsKeys(Cue.Kind.BLOCK, Cue.Kind.THROW, Cue.Kind.EXPLOSION);
      assertThat(cues.get(Cue.Kind.SMASH)).isGreaterThan(cues.get(Cue.Kind.KNOCK_OUT));
    }
  }

  @ParameterizedTest
  @CsvSource({"stage, moon, Choose one of", "stocks, 0, from 1 to 9", "seconds, x, from 1 to 3600"})
  void aBadOptionIsRefusedWithTheChoices(String name, String value, String message) {
    assertThatThrownBy(() -> App.builder(new Brawl()).options(Map.of(name, value)).build())
        .hasMessageContaining(message);
  }
}
