package dev.gatun.ecs.schema;

/** What one system tells later systems in the same tick. Immutable. */
public final class MessageType<R extends Record> extends RecordType<R> {
  private MessageType(Class<R> record, String name) {
    super(record, name);
  }

  /** Messages with the record's fields. */
  public static <R extends Record> MessageType<R> of(Class<R> record) {
    return new MessageType<>(record, record.getSimpleName());
  }

  /** A separate type like this one, under another name. See {@link Component#named}. */
  public MessageType<R> named(String name) {
    return new MessageType<>(record, checkName(name));
  }
}
