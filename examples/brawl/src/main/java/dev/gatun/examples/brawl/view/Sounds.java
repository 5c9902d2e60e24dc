package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Disposable;
import dev.gatun.examples.brawl.rules.Cue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** A sound for each cue, synthesised at the start: a tone that slides, mixed with noise. */
public final class Sounds implements Disposable {
  private static final int SAMPLES_PER_SECOND = 44_100;

  /** A square wave from one pitch to another, of which the share {@code noise} is hiss. */
  private record Tone(
      double seconds, double fromHertz, double toHertz, double noise, double volume) {}

  private final Map<Cue.Kind, Sound> sounds = new EnumMap<>(Cue.Kind.class);

  public Sounds() {
    for (Cue.Kind kind : Cue.Kind.values()) {
      byte[] wave = wave(tone(kind));
      FileHandle file =
          new FileHandle(kind + ".wav") {
            @Override
            public InputStream read() {
              return new ByteArrayInputStream(wave);
            }
          };
      sounds.put(kind, Gdx.audio.newSound(file));
    }
  }

  private static Tone tone(Cue.Kind kind) {
    return switch (kind) {
      case COUNT -> new Tone(0.2, 440, 440, 0, 0.2);
      case GO -> new Tone(0.6, 880, 880, 0, 0.2);
      case JUMP -> new Tone(0.14, 240, 620, 0, 0.1);
      case LAND -> new Tone(0.06, 110, 60, 0.5, 0.12);
      case DODGE -> new Tone(0.18, 900, 2400, 1, 0.1);
      case SWING -> new Tone(0.1, 2000, 700, 1, 0.1);
      case HIT -> new Tone(0.13, 320, 90, 0.5, 0.35);
      case SMASH -> new Tone(0.32, 260, 40, 0.55, 0.45);
      case BLOCK -> new Tone(0.1, 1300, 1100, 0.15, 0.18);
      case SHIELD_BREAK -> new Tone(0.6, 1800, 200, 0.4, 0.3);
      case PICK_UP -> new Tone(0.12, 660, 1320, 0, 0.16);
      case THROW -> new Tone(0.16, 700, 260, 0.3, 0.16);
      case EXPLOSION -> new Tone(0.8, 220, 25, 0.9, 0.55);
      case KNOCK_OUT -> new Tone(1, 900, 45, 0.5, 0.45);
      case FINISH -> new Tone(1.1, 330, 1320, 0, 0.2);
    };
  }

  /** The bytes of a WAV file. */
  private static byte[] wave(Tone tone) {
    int count = (int) (tone.seconds() * SAMPLES_PER_SECOND);
    ByteBuffer samples = ByteBuffer.allocate(2 * count);
    SplittableRandom random = new SplittableRandom(1);
    double cycles = 0;
    double hiss = 0;
    for (int i = 0; i < count; i++) {
      double done = (double) i / count;
      double hertz = tone.fromHertz() * Math.pow(tone.toHertz() / tone.fromHertz(), done);
      double before = cycles;
      cycles += hertz / SAMPLES_PER_SECOND;
      // The noise changes eight times in a cycle, so it has a pitch too.
      hiss = (int) (8 * cycles) == (int) (8 * before) ? hiss : random.nextDouble(-1, 1);
      double sample = (cycles % 1 < 0.5 ? 1 : -1) * (1 - tone.noise()) + hiss * tone.noise();
      samples.putShort(
          (short) (Short.MAX_VALUE * sample * tone.volume() * (1 - done) * (1 - done)));
    }
    AudioFormat format = new AudioFormat(SAMPLES_PER_SECOND, 16, 1, true, true);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (var stream =
        new AudioInputStream(new ByteArrayInputStream(samples.array()), format, count)) {
      AudioSystem.write(stream, AudioFileFormat.Type.WAVE, file);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return file.toByteArray();
  }

  /** Plays a cue, from -1 at the left to 1 at the right. Returns what stops it. */
  public Runnable play(Cue.Kind kind, float pan) {
    Sound sound = Objects.requireNonNull(sounds.get(kind));
    long voice = sound.play(1, 1, pan);
    return () -> sound.stop(voice);
  }

  @Override
  public void dispose() {
    sounds.values().forEach(Sound::dispose);
  }
}
