package dev.gatun.host.cli;

import java.util.Map;

/**
 * How a command's work went.
 *
 * @param fields for {@code --json}
 * @param text for people
 * @param passed false if a check failed, such as a desync or a missed bound
 */
public record Report(Map<String, ?> fields, String text, boolean passed) {}
