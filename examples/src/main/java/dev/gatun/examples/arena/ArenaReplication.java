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
        EntityKind.named("fighter", Fighters.ALL)
            .everywhere()
            .ownedBy(Owner.PLAYER)
            .sends(
                FieldGroup.of(Owner.TYPE),
                FieldGroup.of(Position.TYPE),
                FieldGroup.of(Movement.Look.TYPE).quantised(-4, 4, 1.0 / 128),
                FieldGroup.of(Fighters.Fighter.TYPE),
                FieldGroup.of(Velocity.TYPE).to(Audience.OWNER),
                FieldGroup.of(Movement.Legs.TYPE).to(Audience.OWNER),
                FieldGroup.of(Guns.Gun.TYPE).to(Audience.OWNER));
    EntityKind grenades =
        EntityKind.named("grenade", Grenades.ALL)
            .everywhere()
            .ownedBy(Owner.PLAYER)
            .sends(
                FieldGroup.of(Owner.TYPE),
                FieldGroup.of(Position.TYPE).quantised(-64, 64, 1.0 / 256),
                FieldGroup.of(Velocity.TYPE).to(Audience.OWNER),
                FieldGroup.of(Grenades.Grenade.TYPE).to(Audience.OWNER));
    return Replication.builder()
        .kinds(fighters, grenades)
        .event(Guns.Shot.TYPE, Audience.EVERYONE)
        .event(Grenades.Blast.TYPE, Audience.EVERYONE)
        .prediction(
            Prediction.builder()
                .systems(Guns.FIRE, Movement.RUN, Grenades.FLY)
                .interpolates(Position.X, Position.Y, Position.Z, Movement.Look.PITCH)
                .interpolatesAngles(Movement.Look.YAW)
                .teleportsWhen(Fighters.Fighter.LIVES)
                .compensatesLag(Duration.ofMillis(400), Guns::judge, Intent.JUDGED, Intent.VICTIM)
                .build())
        .build();
  }
}
