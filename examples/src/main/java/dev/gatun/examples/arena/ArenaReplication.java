package dev.gatun.examples.arena;

import dev.gatun.replication.Audience;
import dev.gatun.replication.EntityKind;
import dev.gatun.replication.FieldGroup;
import dev.gatun.replication.Prediction;
import dev.gatun.replication.Replication;
import java.time.Duration;

/** What arena's server sends, and what its clients predict. Immutable. */
public final class ArenaReplication implements Replication.Provider {
  @Override
  public String game() {
    return "arena";
  }

  @Override
  public Replication replication() {
    // The arena is small, so everyone sees everyone. Positions are exact, so that even a grazing
    // shot has the same verdict on the shooter's client and on the server.
    EntityKind fighters =
        EntityKind.named("fighter", Fighter.ALL)
            .everywhere()
            .ownedBy(Owners.PLAYER)
            .sends(
                FieldGroup.of(Owners.TYPE),
                FieldGroup.of(Positions.TYPE),
                FieldGroup.of(Looks.TYPE).quantised(-4, 4, 1.0 / 128),
                FieldGroup.of(Fighters.TYPE),
                FieldGroup.of(Velocities.TYPE).to(Audience.OWNER),
                FieldGroup.of(LegsView.TYPE).to(Audience.OWNER),
                FieldGroup.of(Guns.TYPE).to(Audience.OWNER));
    EntityKind grenades =
        EntityKind.named("grenade", Grenade.ALL)
            .everywhere()
            .ownedBy(Owners.PLAYER)
            .sends(
                FieldGroup.of(Owners.TYPE),
                FieldGroup.of(Positions.TYPE).quantised(-64, 64, 1.0 / 256),
                FieldGroup.of(Velocities.TYPE).to(Audience.OWNER),
                FieldGroup.of(Grenades.TYPE).to(Audience.OWNER));
    return Replication.builder()
        .kinds(fighters, grenades)
        .event(Shots.TYPE, Audience.EVERYONE)
        .event(Blasts.TYPE, Audience.EVERYONE)
        .prediction(
            Prediction.builder()
                .systems(Gun.FIRE, Movement.RUN, Grenade.FLY)
                .interpolates(Positions.X, Positions.Y, Positions.Z, Looks.PITCH)
                .interpolatesAngles(Looks.YAW)
                .teleportsWhen(Fighters.LIVES)
                .compensatesLag(
                    Duration.ofMillis(400), Gun::judge, IntentView.JUDGED, IntentView.VICTIM)
                .build())
        .build();
  }
}
