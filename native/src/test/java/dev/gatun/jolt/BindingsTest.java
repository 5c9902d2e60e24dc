package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.jolt.generated.Shim;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These need no native library. */
class BindingsTest {
  @Test
  void theBindingsWereGeneratedFromThisHeader() throws Exception {
    byte[] hash =
        MessageDigest.getInstance("SHA-256")
            .digest(Files.readAllBytes(Path.of("shim/gatun_jolt.h")));
    assertThat("%015x".formatted(Shim.GJ_HEADER_HASH()))
        .as("The header changed. Run native/regenerate-bindings.")
        .isEqualTo(HexFormat.of().formatHex(hash).substring(0, 15));
  }

  @Test
  void theEnumsAreInTheHeadersOrder() throws Exception {
    for (Enum<?>[] constants :
        List.of(Body.Motion.values(), Body.Shape.values(), Joint.Kind.values())) {
      for (int i = 0; i < constants.length; i++) {
        assertThat(Shim.class.getMethod("GJ_" + constants[i].name()).invoke(null)).isEqualTo(i);
      }
    }
  }

  @Test
  void theColumnsHaveTheWidthsThatTheShimReads() {
    assertThat(
            Stream.of(Body.TYPE, BodyPose.TYPE, BodyVelocity.TYPE, BodyPush.TYPE, Joint.TYPE)
                .map(
                    type ->
                        type.fields().stream()
                            .map(field -> "" + field.bytes())
                            .reduce("", String::concat)))
        .containsExactly(
            "11" + "4".repeat(13) + "111",
            "4".repeat(7),
            "4".repeat(6),
            "4".repeat(15),
            "188" + "4".repeat(11) + "1");
  }

  @Test
  void theBindingsAskForNoTypeWhoseWidthDiffersOnWindows() throws Exception {
    assertThat(Path.of("src/main/java/dev/gatun/jolt/generated/Shim$shared.java"))
        .content()
        .contains("get(\"long long\")")
        .doesNotContain("get(\"long\")");
  }

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, natives-linux",
    "Linux, aarch64, natives-linux-arm64",
    "Windows 11, amd64, natives-windows",
    "Mac OS X, x86_64, natives-macos",
    "Mac OS X, aarch64, natives-macos-arm64",
    "FreeBSD, amd64,",
    "Linux, riscv64,"
  })
  void eachPlatformHasLwjglsClassifier(String os, String arch, String classifier) {
    assertThat(NativesJar.of(os, arch).map(NativesJar::classifier).orElse(null))
        .isEqualTo(classifier);
  }

  @Test
  void aCpuWithoutAvx2IsRefused() {
    assertThat(JoltLibrary.checkCpu("flags\t: fpu sse4_2 popcnt avx f16c abm bmi1 avx2")).isEmpty();
    assertThat(
            JoltLibrary.checkCpu("flags\t: fpu sse4_2 popcnt avx f16c abm bmi1 avx2_not")
                .orElseThrow())
        .contains("lacks [avx2]");
  }
}
