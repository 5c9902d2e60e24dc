/** The annotation processor that generates constants and typed views from a game's records. */
module dev.gatun.processor {
  requires static org.jspecify;
  requires dev.gatun.ecs;
  requires com.palantir.javapoet;
  requires java.compiler;

  provides javax.annotation.processing.Processor with
      dev.gatun.processor.AccessorProcessor;
}
