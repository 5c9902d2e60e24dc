# Sets up the two other JVMs. Each gets a script $work/NAME/bin/java that starts it.

# Writes that script for the name $1, from the start of a command line.
write_java() {
  mkdir -p "$work/$1/bin"
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$work/$1/bin/java"
  chmod +x "$work/$1/bin/java"
}

# Unpacks Debian 13's Java 25 for Arm64, with its libraries, into the folder $1.
# Apt gets lists of its own for that, so this machine's packages stay as they are.
unpack_arm64_java() {
  local apt=$work/arm64/apt mirror package link
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || fail "apt knows no source of Debian's packages. Run apt-get update on a Debian machine."
  rm -rf "$apt" "$1"
  mkdir -p "$apt"/{lists/partial,archives/partial,none} "$1/usr/lib"
  touch "$apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$apt/sources.list"
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State="$apt" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt"
    -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/none")
  apt-get "${options[@]}" update --error-on=any
  apt-get "${options[@]}" install --download-only --no-install-recommends openjdk-25-jre-headless
  for package in "$apt"/archives/*.deb; do
    dpkg-deb --extract "$package" "$1"
  done
  find "$1" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfn "$1$(readlink "$link")" "$link"
  done
  rm -rf "$apt"
  ln -s usr/lib "$1/lib"
}

install_arm64_java() {
  local system=$work/arm64/system
  install_packages qemu-aarch64:qemu-user
  command -v qemu-aarch64 >/dev/null || fail "found no qemu-aarch64. Install Debian's qemu-user."
  if [[ ! -L $system/lib ]]; then
    echo "Installing Java for Arm64..."
    unpack_arm64_java "$system"
  fi
  write_java arm64 qemu-aarch64 -cpu cortex-a72 -L "$system" \
    "$system/usr/lib/jvm/java-25-openjdk-arm64/bin/java" -XX:+UseSerialGC
}

# -Xbatch makes a thread wait for its method to be compiled. A short run would otherwise end first.
install_graal() {
  local jars=$work/graal/jars
  rm -rf "$work/graal"
  quick_maven --file "$parts/graal.xml" dependency:copy-dependencies -DoutputDirectory="$jars"
  mv "$jars"/compiler-*.jar "$work/graal/compiler.jar"
  write_java graal "$JAVA_HOME/bin/java" --upgrade-module-path "$work/graal/compiler.jar" --module-path "$jars" \
    -XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI -XX:+UseJVMCICompiler -Xbatch -XX:+UseSerialGC \
    -Djdk.graal.PrintCompilation=true -Djdk.graal.LogFile="$work/graal/compiled-%p.log"
}

# Whether Graal has compiled a class whose name begins with $1, since this was last asked.
graal_compiled() {
  cat "$work"/graal/compiled-*.log >"$work/graal/compiled.log"
  rm "$work"/graal/compiled-*.log
  grep -qF "L$1" "$work/graal/compiled.log"
}
