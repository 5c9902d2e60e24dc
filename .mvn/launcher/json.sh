# With --json, standard output holds one JSON object, whatever the tools that run here print.

# Sets $json from the command line. If it is true, only descriptor 3 leads to standard output.
reserve_output() {
  local word
  json=false printed=false error="the command failed. Its standard error says why."
  for word in "$@"; do
    [[ $word != --json ]] || json=true
  done
  exec 3>&1
  if $json; then
    exec >&2
    trap '(($? == 0)) || $printed || print_json error "$(json_text "$error")"' EXIT
  fi
}

# Gives standard output back, for a program that prints its own JSON.
release_output() {
  exec >&3 3>&-
  trap - EXIT
}

# Prints the object with the key $1 and the JSON value $2.
print_json() {
  printf '{"%s":%s}\n' "$1" "$2" >&3
  printed=true
}

# Prints $1 as a JSON string.
json_text() {
  local text=$1 char escaped=
  while [[ -n $text ]]; do
    char=${text:0:1} text=${text:1}
    case $char in
      \\ | \") char=\\$char ;;
      [[:cntrl:]]) printf -v char '\\u%04x' "'$char" ;;
    esac
    escaped+=$char
  done
  printf '"%s"' "$escaped"
}
