package dev.gatun.host.profile;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/**
 * Times the parts of ticks by the engine's Flight Recorder events. A search or a lookup is too
 * short to time, so each part's time is split as its stack samples are.
 */
final class SystemTimes {
  private static final String BETWEEN_SYSTEMS = "(between systems)";
  private static final String BARRIER = "(barrier)";
  private static final String CAPTURE = "(capture)";

  private static final String TICK_EVENT = "dev.gatun.Tick";
  private static final String SYSTEM_EVENT = "dev.gatun.System";
  private static final String CAPTURE_EVENT = "dev.gatun.Capture";
  private static final String JAVA_SAMPLE = "jdk.ExecutionSample";
  private static final String NATIVE_SAMPLE = "jdk.NativeMethodSample";
  private static final Duration SAMPLE_PERIOD = Duration.ofMillis(1);

  private record Span(long thread, Instant start, Instant end) {}

  private record Sample(long thread, Instant time, Activity work) {}

  /** Until when a thread worked on a part. */
  private record Turn(Instant end, Totals part) {}

  private static final class Totals {
    final Map<Activity, Long> samples = new EnumMap<>(Activity.class);
    long nanos;
    long searches;
    long lookups;
  }

  private final Map<String, Totals> parts = new HashMap<>();
  private final Map<Long, NavigableMap<Instant, Turn>> turnsByThread = new HashMap<>();
  private final List<Span> ticks = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();

  /** When some system began, and when the last that began then ended. */
  private final NavigableMap<Instant, Instant> systems = new TreeMap<>();

  private SystemTimes() {}

  /**
   * The parts of a mean tick of {@code work}, the longest first. Starting to record throws compiled
   * code away, so {@code warmUp} runs in a recording that is not read.
   */
  static List<ProfileReport.Part> of(Runnable warmUp, Runnable work) {
    try (Recording _ = start()) {
      warmUp.run();
    }
    try {
      return record(work).means();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Recording start() {
    Recording recording = new Recording();
    List.of(TICK_EVENT, SYSTEM_EVENT, CAPTURE_EVENT).forEach(recording::enable);
    recording.enable(JAVA_SAMPLE).withPeriod(SAMPLE_PERIOD);
    recording.enable(NATIVE_SAMPLE).withPeriod(SAMPLE_PERIOD);
    recording.start();
    return recording;
  }

  private static SystemTimes record(Runnable work) throws IOException {
    Path file = Files.createTempFile("gatun-profile", ".jfr");
    try (Recording recording = start()) {
      work.run();
      recording.stop();
      recording.dump(file);
      SystemTimes times = new SystemTimes();
      try (RecordingFile events = new RecordingFile(file)) {
        while (events.hasMoreEvents()) {
          times.add(events.readEvent());
        }
      }
      times.ticks.forEach(times::addGaps);
      times.samples.forEach(times::count);
      return times;
    } finally {
      Files.delete(file);
    }
  }

  private void add(RecordedEvent event) {
    switch (event.getEventType().getName()) {
      case TICK_EVENT -> ticks.add(span(event));
      case CAPTURE_EVENT -> add(CAPTURE, span(event));
      case SYSTEM_EVENT -> {
        Totals system = add(event.getString("system"), span(event));
        system.searches += event.getInt("searches");
        system.lookups += event.getInt("lookups");
        systems.merge(event.getStartTime(), event.getEndTime(), SystemTimes::later);
      }
      case JAVA_SAMPLE, NATIVE_SAMPLE -> {
        RecordedThread thread = event.getThread("sampledThread");
        if (thread != null && event.getStackTrace() != null) {
          samples.add(
              new Sample(thread.getId(), event.getStartTime(), Activity.of(event.getStackTrace())));
        }
      }
      default -> {} // Someone else is recording too.
    }
  }

  private static Span span(RecordedEvent event) {
    return new Span(event.getThread().getId(), event.getStartTime(), event.getEndTime());
  }

  /** Adds the times in a tick at which no thread ran a system. */
  private void addGaps(Span tick) {
    Instant busyUntil = tick.start;
    for (Map.Entry<Instant, Instant> system : systems.subMap(tick.start, tick.end).entrySet()) {
      if (system.getKey().isAfter(busyUntil)) {
        add(BETWEEN_SYSTEMS, new Span(tick.thread, busyUntil, system.getKey()));
      }
      busyUntil = later(busyUntil, system.getValue());
    }
    add(BARRIER, new Span(tick.thread, busyUntil, tick.end));
  }

  private static Instant later(Instant one, Instant other) {
    return one.isAfter(other) ? one : other;
  }

  private Totals add(String name, Span span) {
    Totals part = parts.computeIfAbsent(name, _ -> new Totals());
    part.nanos += Duration.between(span.start, span.end).toNanos();
    turns(span.thread).put(span.start, new Turn(span.end, part));
    return part;
  }

  private NavigableMap<Instant, Turn> turns(long thread) {
    return turnsByThread.computeIfAbsent(thread, _ -> new TreeMap<>());
  }

  private void count(Sample sample) {
    Map.Entry<Instant, Turn> turn = turns(sample.thread).floorEntry(sample.time);
    if (turn != null && sample.time.isBefore(turn.getValue().end)) {
      turn.getValue().part.samples.merge(sample.work, 1L, Long::sum);
    }
  }

  private List<ProfileReport.Part> means() {
    return parts.entrySet().stream()
        .map(part -> mean(part.getKey(), part.getValue()))
        .sorted(
            Comparator.comparingLong(ProfileReport.Part::nanos)
                .reversed()
                .thenComparing(ProfileReport.Part::name))
        .toList();
  }

  private ProfileReport.Part mean(String name, Totals part) {
    long nanos = Math.ceilDiv(part.nanos, ticks.size());
    long sampled = part.samples.values().stream().mapToLong(Long::longValue).sum();
    ToLongFunction<Activity> share =
        work -> nanos * part.samples.getOrDefault(work, 0L) / Math.max(1, sampled);
    return new ProfileReport.Part(
        name,
        nanos,
        share.applyAsLong(Activity.SEARCH),
        share.applyAsLong(Activity.GRID_BUILD),
        share.applyAsLong(Activity.LOOKUP),
        (double) part.searches / ticks.size(),
        (double) part.lookups / ticks.size(),
        sampled);
  }
}
