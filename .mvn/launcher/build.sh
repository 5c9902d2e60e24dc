# Building and testing the checkout.

maven() {
  (cd "$root" && run_maven "$@")
}

# Builds with no checks or tests, and prints only a failure. Standard output stays free for --json.
quick_maven() {
  local log
  log=$(maven --quiet -Dquick -Dmaven.test.skip "$@" 2>&1) || {
    echo "$log" >&2
    fail "the build failed."
  }
}

lock_checkout() {
  if command -v flock >/dev/null; then
    exec 9<"$root/pom.xml"
    flock 9
  fi
}

# Folders count as sources, so that deleting a file also causes a build.
is_stale() {
  [[ ! -f $1 ]] || [[ -n $(find "$root" -mindepth 1 \( -name target -o -name .git -o -path '*/native/build' -o -path '*/src/test' \) -prune -o \
    \( -name pom.xml -o -path '*/src/main/*' \) -newer "$1" -print -quit) ]]
}

# Builds the host or bench, with the Maven arguments that follow, and notes that it is current.
rebuild() {
  local stamp=$root/$1/target/built host=$root/host/target module
  mkdir -p "$root/$1/target"
  touch "$stamp.new"
  # Maven would keep old jars and deleted resources. A running server keeps the jars that it has open.
  rm -rf "$host"/{lib,built,*.jar} "$root"/native/target/*-natives-*.jar
  for module in $(sed -n 's|.*<module>\(.*\)</module>|\1|p' "$root/pom.xml"); do
    [[ $module == bench || ! -d $root/$module/target/classes ]] ||
      find "$root/$module/target/classes" -type f ! -name '*.class' -delete
  done
  quick_maven -Dmaven.jar.forceCreation --also-make "${@:2}"
  find "$host" -maxdepth 1 -name '*.jar' ! -name '*-sources.jar' -exec cp {} "$host/lib" \;
  touch -r "$stamp.new" "$host/built" "$stamp"
}

build() {
  is_stale "$root/$1/target/built" || return 0
  lock_checkout
  if is_stale "$root/$1/target/built"; then
    echo "Building..." >&2
    rebuild "$1" -Dmaven.source.skip --projects "$1" package
  fi
  exec 9<&-
}

# Installs missing programs, where it may. Each is PROGRAM or PROGRAM:DEBIAN-PACKAGE.
install_packages() {
  local tool missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for tool in "$@"; do
    PATH=$PATH:/usr/sbin:/sbin command -v "${tool%:*}" >/dev/null || missing+=("${tool#*:}")
  done
  ((EUID == 0)) || as_root=(sudo -n "${as_root[@]}")
  if ((${#missing[@]} > 0)) && command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
    echo "Installing ${missing[*]}..."
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  fi
}

# Maven's log buries the reasons, and each of them says what to install.
report_skipped() {
  find "$root" -path '*/target/surefire-reports/TEST-*.xml' -print0 | sort -z |
    xargs -0 awk -f "$root/.mvn/launcher/skipped.awk" /dev/null
}

run_tests() {
  local graphics ready=true
  # These build physics, and NatTest's network. If they stay missing, build-shim and that test name them.
  install_packages cmake make g++ ip:iproute2 nft:nftables nsenter:util-linux >&2 || true
  bash "$root/render/vulkan/src/test/prepare.sh" >&2 &
  graphics=$!
  # Without its tools the script says what to install, and all that needs no physics goes on.
  "$root/native/build-shim" --baseline >&2 || [[ ${CI:-} != true ]] || ready=false
  wait $graphics && $ready && maven --threads 2 clean verify && report_skipped
}
