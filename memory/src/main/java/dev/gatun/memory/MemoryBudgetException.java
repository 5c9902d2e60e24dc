package dev.gatun.memory;

/** A world needed more memory than its budget allows. What needed it was undone. */
public final class MemoryBudgetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Describes a request for {@code neededBytes} on top of {@code reservedBytes}. */
  public MemoryBudgetException(long neededBytes, long reservedBytes, long budgetBytes) {
    super(
        "The world needs "
            + neededBytes
            + " more bytes of memory, but already holds "
            + reservedBytes
            + " of its budget of "
            + budgetBytes
            + ". Raise memoryBudgetBytes, or keep fewer entities or ticks of history.");
  }
}
