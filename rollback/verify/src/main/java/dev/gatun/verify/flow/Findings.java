package dev.gatun.verify.flow;

import dev.gatun.verify.CheckReport;
import dev.gatun.verify.CheckReport.Allowance;
import dev.gatun.verify.Finding;
import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Step;
import dev.gatun.verify.flow.Activation.Edge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the violations of a finished analysis into findings, less those that the game declared. */
final class Findings {
  /** An activation, and the shortest way to it. Muted code is covered by an annotation. */
  private record Visit(
      Activation of, boolean isMuted, @Nullable Visit caller, @Nullable Step site) {}

  private record Line(Rule rule, String file, int line, String topClass) {}

  private final Analysis analysis;
  private final Set<Value> allowed;
  private final Set<Value> declared;
  private final Map<Activation, Visit> checked = new LinkedHashMap<>();
  private final Set<Allowance> allowances;
  private final Map<Line, Finding> findings = new LinkedHashMap<>();

  Findings(Analysis analysis) {
    this.analysis = analysis;
    allowed = ownedBy(Value.union(analysis.fields.allowed.stream().map(ValueSet::last).toList()));
    declared = ownedBy(Value.union(List.of(analysis.outsideStates, analysis.heap.derived.last())));
    allowances = new LinkedHashSet<>(analysis.allowances);
  }

  CheckReport report() {
    walk();
    for (Activation activation : checked.keySet()) {
      activation.writes.forEach(this::addWrite);
      activation.violations.forEach(this::addUse);
      activation.emptyReads.forEach(this::addEmptyRead);
      activation.mixUps.forEach(mixUp -> add(mixUp, mixUp.problem()));
    }
    new KeptViews(analysis.classes, this::ownedBy)
        .find(declared, checked.keySet(), kept -> add(kept, kept.problem()));
    StackTraceElement define = analysis.entry().routine.steps.getFirst().place();
    List<Finding> all = new ArrayList<>(findings.values());
    for (String unseen : analysis.unseen) {
      String advice = "Or have Game.define make the object, so that the checker can follow it.";
      all.add(new Finding(Rule.UNKNOWN_CODE, unseen + ".", advice, List.of(define)));
    }
    all.sort(
        Comparator.comparing(Finding::file)
            .thenComparingInt(Finding::line)
            .thenComparing(Finding::rule));
    long methods =
        checked.keySet().stream()
            .filter(it -> it.context.phase().simulates() && !it.routine.isBridge)
            .map(it -> it.routine)
            .distinct()
            .count();
    return new CheckReport(
        analysis.profile,
        (int) methods,
        all,
        allowances.stream().sorted(Comparator.comparing(Allowance::member)).toList());
  }

  /** The values and their parts. What a static field holds, and the game, are nobody's parts. */
  private Set<Value> ownedBy(Set<Value> owners) {
    Set<Value> owned = new HashSet<>(owners);
    Deque<Instance> open = new ArrayDeque<>(Value.instances(owners));
    while (!open.isEmpty()) {
      for (Value part : open.removeFirst().references().toList()) {
        if (!(part instanceof Instance object)) {
          owned.add(part);
        } else if (!object.isInStaticField
            && !analysis.games.contains(object)
            && owned.add(object)) {
          open.add(object);
        }
      }
    }
    return owned;
  }

  private void walk() {
    Set<Activation> muted = new HashSet<>();
    Deque<Visit> open = new ArrayDeque<>();
    analysis.roots.forEach(
        root -> open.add(new Visit(root, root.routine.allowance != null, null, null)));
    while (!open.isEmpty()) {
      Visit visit = open.removeFirst();
      if (visit.isMuted ? !muted.add(visit.of) : checked.putIfAbsent(visit.of, visit) != null) {
        continue;
      }
      Optional.ofNullable(visit.of.routine.allowance).ifPresent(allowances::add);
      for (Edge edge : visit.of.edges) {
        boolean startsAfresh = edge.callee().context.phase() != visit.of.context.phase();
        boolean isMuted =
            edge.callee().routine.allowance != null
                || allowed.contains(edge.via())
                || (visit.isMuted && !startsAfresh && !isFromElsewhere(edge));
        open.add(new Visit(edge.callee(), isMuted, startsAfresh ? null : visit, edge.site()));
      }
    }
  }

  /** An annotated method does not cover the lambda that it is handed, such as a system to time. */
  private boolean isFromElsewhere(Edge edge) {
    Instance via = edge.via();
    return via != null
        && via.lambda != null
        && (via.made == null || checked.containsKey(via.made.in()));
  }

  private void addWrite(Violation write) {
    Instance target = Objects.requireNonNull(write.on());
    CallPhase phase = write.at().phase();
    // Each match defines and sets up anew, so these may change what no later phase looks at.
    boolean matters =
        phase == CallPhase.TICK
            || target.isUsedAfter(phase)
            || (phase == CallPhase.SET_UP && target.born == CallPhase.INITIALISER);
    if (matters && !isCovered(write)) {
      String why =
          switch (phase) {
            case DEFINE -> "every match shares";
            case HOST -> "the simulation reads";
            default -> "does not roll back";
          };
      add(write, write.problem() + " " + target + ", which " + why);
    }
  }

  private void addEmptyRead(Violation read) {
    if (!Objects.requireNonNull(read.on()).isFilled && !isCovered(read)) {
      add(read, "Reads " + read.on() + ", which only code outside the simulation can fill");
    }
  }

  private void addUse(Violation violation, Step user) {
    if (isCovered(violation)) {
      return;
    }
    StackTraceElement place = user.place();
    String use =
        ", and "
            + place.getFileName()
            + ":"
            + place.getLineNumber()
            + " brings the result into the simulation";
    add(violation, violation.problem() + (violation.at().phase().simulates() ? "" : use));
  }

  private boolean isCovered(Violation violation) {
    return !checked.containsKey(violation.at().in())
        || allowed.contains(violation)
        || allowed.contains(violation.on())
        || (violation.rule() == Rule.MUTABLE_STATE && declared.contains(violation.on()));
  }

  private void add(Violation violation, String problem) {
    List<StackTraceElement> path = new ArrayList<>(List.of(violation.at().step().place()));
    Visit visit = Objects.requireNonNull(checked.get(violation.at().in()));
    for (; visit.caller != null; visit = visit.caller) {
      if (!visit.caller.of.routine.isBridge) {
        path.add(Objects.requireNonNull(visit.site).place());
      }
    }
    Finding finding = new Finding(violation.rule(), problem + ".", violation.advice(), path);
    String topClass = path.getFirst().getClassName().replaceFirst("\\$.*", "");
    findings.putIfAbsent(
        new Line(finding.rule(), finding.file(), finding.line(), topClass), finding);
  }
}
