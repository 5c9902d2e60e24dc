// The command line. It is open because picocli fills the commands' fields in every package.
open module dev.gatun.host {
  requires static jdk.jfr;
  requires static org.jspecify;
  requires HdrHistogram;
  requires dev.gatun.quic;
  requires dev.gatun.replication;
  requires dev.gatun.rollback;
  requires dev.gatun.verify;
  requires dev.gatun.vulkan;
  requires info.picocli;
  requires io.prometheus.metrics.core;
  requires io.prometheus.metrics.exporter.httpserver;
  requires io.prometheus.metrics.instrumentation.jvm;
  requires io.prometheus.metrics.model;
  requires java.net.http;
  requires jdk.httpserver;
  requires jdk.management;
  requires me.tongfei.progressbar;
  requires tools.jackson.databind;

  uses dev.gatun.frame.drawing.Drawing.Provider;
  uses dev.gatun.replication.Replication.Provider;
  uses dev.gatun.rollback.Game;
  uses dev.gatun.rollback.Bot.Provider;
}
