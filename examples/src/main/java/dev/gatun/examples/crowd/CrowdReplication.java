package dev.gatun.examples.crowd;

import dev.gatun.ecs.Query;
import dev.gatun.replication.Audience;
import dev.gatun.replication.EntityKind;
import dev.gatun.replication.FieldGroup;
import dev.gatun.replication.InterestProfile;
import dev.gatun.replication.Prediction;
import dev.gatun.replication.Replication;
import java.time.Duration;

/** What crowd's clients are sent: all within 192 m of their character. Immutable. */
public final class CrowdReplication implements Replication.Provider {
  /** How far a client sees, in metres. */
  public static final int VIEW_RADIUS = 192;

  private static final float WIDTH = Crowd.DESERT_X + Crowd.DESERT_WIDTH;

  private static final FieldGroup PLACE =
      FieldGroup.of(Positions.TYPE).quantised(0, WIDTH, 1 / 64.0);
  private static final FieldGroup MODEL = FieldGroup.of(Models.TYPE);

  private static final FieldGroup[] BEING = {
    PLACE.asMotion(0.1, Duration.ofSeconds(1)),
    FieldGroup.of(Beings.FACING),
    FieldGroup.of(Beings.HEALTH, Beings.STAMINA).quantised(0, Crowd.FULL, 1),
    MODEL
  };

  private static final EntityKind CHARACTERS =
      EntityKind.named(
              "character", Query.all(Avatars.TYPE, Beings.TYPE, Positions.TYPE, Models.TYPE))
          .at(Positions.X, Positions.Y)
          .ownedBy(Avatars.PLAYER)
          .observes()
          .passesWithSeat()
          .priority(4)
          .sends(BEING)
          .sends(FieldGroup.of(Avatars.PLAYER), FieldGroup.of(Avatars.CREDITS).to(Audience.OWNER));

  private static final EntityKind CREATURES =
      EntityKind.named("creature", Query.all(Beings.TYPE, Positions.TYPE, Models.TYPE))
          .at(Positions.X, Positions.Y)
          .sends(BEING);

  private static final EntityKind PROPS =
      EntityKind.named("prop", Query.all(Positions.TYPE, Models.TYPE))
          .at(Positions.X, Positions.Y)
          .sends(PLACE, MODEL);

  private static final Replication REPLICATION =
      Replication.builder()
          .area(0, 0, WIDTH, Crowd.SIDE, 32)
          .kinds(CHARACTERS, CREATURES, PROPS)
          .event(SlainView.TYPE, Audience.EVERYONE)
          .profiles(
              InterestProfile.named("player")
                  .watches(CHARACTERS, VIEW_RADIUS)
                  .watches(CREATURES, VIEW_RADIUS)
                  .watches(PROPS, VIEW_RADIUS))
          .prediction(Prediction.builder().interpolates(Positions.X, Positions.Y).build())
          .build();

  @Override
  public String game() {
    return "crowd";
  }

  @Override
  public Replication replication() {
    return REPLICATION;
  }
}
