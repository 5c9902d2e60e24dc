# The commands that make something for others: new, dist and api.

# Takes the folder, and whether the project is for Gradle.
new_project() {
  local folder=$1 name template=$root/examples/starter file path
  local build_files=("$template"/{pom.xml,README.md,.gitignore}) run_tests="mvn verify"
  if $2; then
    build_files=("$template"/for-gradle/{*,.gitignore}) run_tests="gradle test"
  fi
  [[ ! -e $folder || (-d $folder && -z $(ls -A -- "$folder")) ]] ||
    fail "$folder exists, and is not an empty folder. Name a new one."
  mkdir -p -- "$folder" && [[ -w $folder ]] || fail "cannot write to $folder. Name another folder."
  folder=$(CDPATH= cd -- "$folder" && pwd)
  name=$(basename "$folder" | LC_ALL=C tr A-Z a-z | LC_ALL=C sed -E 's/[^a-z0-9]+/-/g; s/^-|-$//g' | cut -c 1-32)
  name=${name:-game}

  echo "Installing Gatun into the local Maven repository..." >&2
  lock_checkout
  "$root/native/build-shim" >&2 || echo "gatun: the natives jar of physics is left out. The new game does not need it." >&2
  rebuild host --projects .mvn/bom,host install

  cp -R "$template"/{src,gatun} "$folder"
  mkdir "$folder/.gatun"
  cp "$root/.mvn/launcher/java.sh" "$folder/.gatun"
  for file in "${build_files[@]}" "$template"/{gatun,src/main/java/mygame/MyGame.java}; do
    path=${file#"$template"/}
    sed "s/starter/$name/g; /maven.install.skip/d" "$file" >"$folder/${path#for-gradle/}"
  done
  report directory "$folder" "Wrote the game \"$name\". Next:" "" \
    "  cd $(printf %q "$folder")" "  $run_tests" "  ./gatun play $name"
}

make_archive() {
  local target=$root/host/target archive
  echo "Building..." >&2
  lock_checkout
  rm -rf "$target"/{dist,dist-parts,gatun-*.tar.gz}
  mkdir -p "$target"/{dist,dist-parts}
  "$root/native/build-shim" >&2 || echo "gatun: the archive will have no physics." >&2
  rebuild host -Dmaven.source.skip -Ddist --projects host package
  archive=$(echo "$target"/gatun-*.tar.gz)
  tar -xzf "$archive" --strip-components 1 -C "$target/dist"
  report archive "$archive" "Wrote $archive. Unpack it anywhere, and run bin/gatun."
}

# Each library jar of the tree $1, one a line.
libraries() {
  printf '%s\n' "$1"/host/target/lib/gatun-*.jar | grep -vE '/gatun-(examples|host)-[^/]*$'
}

exported_packages() {
  libraries "$1" | while read -r library; do
    "$JAVA_HOME/bin/jar" --describe-module --file "$library" | awk '$1 == "exports" { print $2 }'
  done | sort
}

compare_api() {
  local commit old hidden kept=true work=$root/target/api
  commit=$(git -C "$root" rev-parse --verify --quiet "$1^{commit}") ||
    fail "there is no commit $1. Name one as git does, such as HEAD or a tag."
  old=$work/$commit
  if [[ ! -f $old/exports ]]; then
    echo "Building $commit..." >&2
    rm -rf "$old"
    mkdir -p "$old"
    git -C "$root" archive "$commit" | tar -x -C "$old"
    root=$old quick_maven -Dmaven.source.skip --projects host --also-make package
    exported_packages "$old" >"$old/exports.new" && [[ -s $old/exports.new ]] || fail "found no exported package in $1."
    mv "$old/exports.new" "$old/exports"
  fi
  build host
  quick_maven --file .mvn/japicmp/pom.xml dependency:build-classpath -Dmdep.regenerateFile -Dmdep.outputFile="$work/japicmp"

  # japicmp knows nothing of modules, so it would miss a package that stays but is hidden.
  exported_packages "$root" >"$work/exports"
  for hidden in $(comm -23 "$old/exports" "$work/exports"); do
    echo "---! NO LONGER EXPORTED: $hidden"
    kept=false
  done
  "$JAVA_HOME/bin/java" -cp "$(<"$work/japicmp")" japicmp.JApiCmp \
    --old "$(libraries "$old" | paste -sd ';' -)" --new "$(libraries "$root" | paste -sd ';' -)" \
    --old-classpath "$(printf '%s:' "$old"/host/target/lib/*.jar)" \
    --new-classpath "$(printf '%s:' "$root"/host/target/lib/*.jar)" \
    --include "$(sort -u "$old/exports" "$work/exports" | paste -sd ';' -)" --include-exclusively \
    --only-modified --error-on-binary-incompatibility --error-on-source-incompatibility 2>"$work/errors" |
    sed "/^Comparing /d; /^See '--help'/d" || kept=false
  if $kept; then
    echo "The API of $1 is kept."
  elif [[ -s $work/errors ]] && ! grep -q 'incompatib' "$work/errors"; then
    cat "$work/errors" >&2
    fail "japicmp failed."
  else
    echo "The API of $1 is broken by the changes marked ! (for binaries) or * (for sources)."
  fi
  $kept
}
