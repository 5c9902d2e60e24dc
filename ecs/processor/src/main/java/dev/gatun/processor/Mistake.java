package dev.gatun.processor;

import javax.lang.model.element.Element;

/** What is wrong with a record, and where. It becomes a compile error. */
@SuppressWarnings("serial")
final class Mistake extends RuntimeException {
  final Element at;

  Mistake(Element at, String message) {
    super(message);
    this.at = at;
  }
}
