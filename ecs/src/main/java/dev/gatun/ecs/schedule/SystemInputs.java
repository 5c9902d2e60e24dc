package dev.gatun.ecs.schedule;

import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.trace.RunMarks;
import dev.gatun.ecs.trace.TickTrace;
import dev.gatun.ecs.trace.TracedRun;
import dev.gatun.memory.buffer.LongList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * What a chunk system gets from earlier systems of its own tick, apart from its rows: singletons,
 * cells and messages. History holds none of it as the system saw it, so the trace does.
 *
 * <pre>
 * inputs    | singletons' values ... | count | pages of cells written so far ... | delivery ... |
 * delivery  | length | messages ... | count | their order by location ... |
 * </pre>
 */
final class SystemInputs {
  private final Storage storage;
  private final int system;
  private final List<Delivery> deliveries;
  private final FieldSlot[] singletons;
  private final ComponentSlot[] grids;
  private final LongList writtenPages = new LongList();
  private final BitSet doubtfulPages = new BitSet();
  private final IntPredicate isDoubtful = doubtfulPages::get;
  private final IntConsumer noteIfWritten;

  /** {@code written} are the singletons and grids that it reads and an earlier system writes. */
  SystemInputs(Storage storage, int system, List<Delivery> deliveries, List<Component<?>> written) {
    this.storage = storage;
    this.system = system;
    this.deliveries = deliveries;
    grids =
        written.stream()
            .filter(Component::isGrid)
            .map(storage.schema::slot)
            .toArray(ComponentSlot[]::new);
    singletons =
        written.stream()
            .filter(component -> !component.isGrid())
            .flatMap(component -> component.fields().stream())
            .map(storage.schema::slot)
            .toArray(FieldSlot[]::new);
    noteIfWritten =
        page -> {
          if (storage.store.isMarked(page)) {
            writtenPages.accept(page);
          }
        };
  }

  /** Follows the delivery of the system's messages. */
  void addTo(TickTrace trace) {
    writtenPages.clear();
    for (ComponentSlot grid : grids) {
      grid.forEachHashedPage(noteIfWritten);
    }
    trace.firstInputs[system] = trace.inputs.size();
    for (int i = 0; i < singletons.length && trace.fits(trace.inputs, 1); i++) {
      trace.inputs.accept(value(i));
    }
    add(trace, writtenPages);
    for (int i = 0; i < deliveries.size(); i++) {
      add(trace, deliveries.get(i).mailbox.values);
      add(trace, deliveries.get(i).byLocation);
    }
  }

  private static void add(TickTrace trace, LongList values) {
    if (trace.fits(trace.inputs, values.size() + 1L)) {
      trace.inputs.accept(values.size());
      trace.inputs.addRange(values, 0, values.size());
    }
  }

  private long value(int singleton) {
    return storage.cells.readSingleton(storage.store.live(), singletons[singleton]);
  }

  /** Follows {@link #addTo}, and marks the runs whose inputs are not as in the outdated trace. */
  void markDiffering(TickTrace outdated, RunMarks marks) {
    LongList inputs = outdated.inputs;
    int at = outdated.firstInputs[system];
    long fields = 0;
    for (int i = 0; i < singletons.length; i++) {
      fields |= inputs.get(at++) == value(i) ? 0 : 1L << singletons[i].ordinal;
    }
    doubtfulPages.clear();
    for (long count = inputs.get(at++); count > 0; count--) {
      doubtfulPages.set((int) inputs.get(at++));
    }
    for (int i = 0; i < writtenPages.size(); i++) {
      doubtfulPages.set((int) writtenPages.get(i));
    }
    boolean messagesDiffer = false;
    for (int i = 0; i < deliveries.size(); i++) {
      int order = at + 1 + (int) inputs.get(at);
      if (!sameMessages(deliveries.get(i).mailbox, inputs, at)) {
        messagesDiffer = true;
        markTargets(deliveries.get(i), inputs, at + 1, order, marks);
      }
      at = order + 1 + (int) inputs.get(order);
    }
    LongList runs = outdated.runs;
    for (int run = outdated.firstRuns[system];
        run < outdated.firstRuns[system + 1];
        run = TracedRun.next(runs, run)) {
      if ((runs.get(run + TracedRun.SINGLETONS) & fields) != 0
          || (!doubtfulPages.isEmpty() && TracedRun.readCells(runs, run, isDoubtful))) {
        marks.mark(TracedRun.location(runs, run), system, Cause.SINGLETON);
      } else if (messagesDiffer && (runs.get(run + TracedRun.FLAGS) & TracedRun.WHOLE_INBOX) != 0) {
        marks.mark(TracedRun.location(runs, run), system, Cause.MESSAGE);
      }
    }
  }

  private static boolean sameMessages(Mailbox mailbox, LongList inputs, int at) {
    boolean same = inputs.get(at) == mailbox.values.size();
    for (int message = 0; same && message < mailbox.size(); message++) {
      same = same(mailbox, message, inputs, at + 1 + message * mailbox.stride);
    }
    return same;
  }

  private static boolean same(Mailbox mailbox, int message, LongList inputs, int at) {
    for (int place = Mailbox.TARGET; place < mailbox.stride; place++) {
      if (mailbox.values.get(message * mailbox.stride + place) != inputs.get(at + place)) {
        return false;
      }
    }
    return true;
  }

  /** Walks both timelines' messages by location, and marks each row that gets other ones. */
  private void markTargets(
      Delivery delivery, LongList inputs, int messages, int order, RunMarks marks) {
    LongList now = delivery.byLocation;
    int end = order + 1 + (int) inputs.get(order);
    for (int old = order + 1, fresh = 0; old < end || fresh < now.size(); ) {
      long oldPlace = old < end ? inputs.get(old) >>> 32 : Long.MAX_VALUE;
      long newPlace = fresh < now.size() ? now.get(fresh) >>> 32 : Long.MAX_VALUE;
      if (oldPlace != newPlace
          || !same(
              delivery.mailbox,
              (int) now.get(fresh),
              inputs,
              messages + (int) inputs.get(old) * delivery.mailbox.stride)) {
        marks.mark((int) Math.min(oldPlace, newPlace), system, Cause.MESSAGE);
      }
      old += oldPlace <= newPlace ? 1 : 0;
      fresh += newPlace <= oldPlace ? 1 : 0;
    }
  }
}
