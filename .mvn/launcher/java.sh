# Finding and starting Java and Maven, for any POSIX shell.

# Java reads file names in the locale's character set, which is ASCII if the locale is C or is not
# installed. This changes to UTF-8 then, and also if the current folder or an argument does not fit.
fit_locale() {
  charset=$(locale charmap 2>&1) || charset=ASCII
  case $charset in
    UTF-8) return ;;
    *ASCII | ANSI_X3.4-1968 | *" "*) ;;
    *) ! printf '%s ' "$PWD" "${HOME:-}" "$@" | iconv -f "$charset" -t UTF-8 >/dev/null 2>&1 || return 0 ;;
  esac
  LC_ALL=$(locale -a 2>/dev/null | grep -iE '^(C|en_US)\.utf-?8$' | sed -n 1p) || true
  export LC_ALL="${LC_ALL:-C.UTF-8}"
}

# Exports JAVA_HOME as a Java 25 that has the program $1: java, or javac for a JDK.
find_java() {
  on_path=$(readlink -f "$(command -v "$1" || echo /)")
  for home in "${JAVA_HOME:-}" "${on_path%/bin/*}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    ~/.sdkman/candidates/java/* ~/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    ~/Library/Java/JavaVirtualMachines/*/Contents/Home; do
    use_java "$home" "$1" && return
  done
  # The java on the path may be a version manager's stand-in.
  use_java "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')" "$1" && return
  echo "gatun: found no $1 of Java 25. Install a JDK 25, and set JAVA_HOME to it." >&2
  exit 2
}

use_java() {
  [ -x "$1/bin/$2" ] && grep -qE '^JAVA_VERSION="25[."]' "$1/release" 2>/dev/null && export JAVA_HOME="$1"
}

# Takes a class path, a main class and its arguments. JAVA_OPTS is a list of words.
# Chronicle Bytes, JMH and the benchmarks' peers use sun.misc.Unsafe; Gatun does not.
# The JVM's own warnings would go to standard output, and so into the JSON.
exec_java() {
  # The JVM warns of the vector module, so help goes without it.
  case " $* " in
    *" -h "* | *" --help "*) vectors= ;;
    *) vectors=--add-modules=jdk.incubator.vector ;;
  esac
  # Without this, a stack sample in inlined code names the wrong method.
  samples=
  [ "${3:-}" != profile ] || samples="-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints"
  set -f
  # shellcheck disable=SC2086
  exec "$JAVA_HOME/bin/java" $vectors $samples --enable-native-access=ALL-UNNAMED -Xlog:disable -Xlog:all=warning:stderr \
    --sun-misc-unsafe-memory-access=allow ${JAVA_OPTS:-} -cp "$@"
}

# A build is too short for the optimising compiler to repay what it costs.
run_maven() {
  command -v mvn >/dev/null || {
    echo "gatun: found no Maven. Install Maven 3.8.7 or later, and put mvn on the PATH." >&2
    exit 2
  }
  MAVEN_OPTS="-Djansi.noreset=true --sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:--XX:TieredStopAtLevel=1 -XX:+UseSerialGC}" \
    mvn --batch-mode --no-transfer-progress -Dstyle.color=never "$@"
}
