package dev.gatun.processor;

import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.EventRecord;
import dev.gatun.ecs.view.GridRecord;
import dev.gatun.ecs.view.MessageRecord;
import dev.gatun.ecs.view.OrderRecord;
import dev.gatun.ecs.view.SingletonRecord;
import java.lang.annotation.Annotation;

/** What a record describes, with the mark that says so. */
enum RecordKind {
  COMPONENT(ComponentRecord.class),
  SINGLETON(SingletonRecord.class),
  GRID(GridRecord.class),
  MESSAGE(MessageRecord.class),
  EVENT(EventRecord.class),
  ORDER(OrderRecord.class),
  COMMAND(CommandRecord.class);

  final Class<? extends Annotation> mark;

  RecordKind(Class<? extends Annotation> mark) {
    this.mark = mark;
  }

  /** The plural of what there are many of. Any other name, and one that ends in s, gets "View". */
  String viewName(String record) {
    if (this == SINGLETON || this == GRID || this == COMMAND || record.endsWith("s")) {
      return record + "View";
    }
    if (record.matches(".*[^aeiou]y")) {
      return record.substring(0, record.length() - 1) + "ies";
    }
    return record + (record.matches(".*(x|z|ch|sh)") ? "es" : "s");
  }
}
