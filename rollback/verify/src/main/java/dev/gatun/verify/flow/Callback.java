package dev.gatun.verify.flow;

/** Game code that a library object keeps, to call through the interface {@code type}. */
record Callback(Instance target, String type) implements Value {}
