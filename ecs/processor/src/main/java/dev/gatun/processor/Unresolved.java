package dev.gatun.processor;

/** A record names a type or constant that the compiler has not found, and may yet generate. */
@SuppressWarnings("serial")
final class Unresolved extends RuntimeException {}
