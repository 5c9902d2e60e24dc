# Reads Surefire's XML reports, and prints each reason for a skipped test, with the classes that gave it.
FNR == 1 {
  class = FILENAME
  sub(/\.xml$/, "", class)
  sub(/.*[.-]/, "", class)
}

# The reason is in the element's message, or else begins the stack trace inside it.
# One of several lines starts on the next line.
/<skipped/ {
  reason = $0
  if (!sub(/.*<skipped[^>]* message="/, "", reason) || !sub(/".*/, "", reason)) {
    sub(/.*TestAbortedException: ?/, "", reason)
    if (reason == "") getline reason
  }
  sub(/^Assumption failed: /, "", reason)
  if (!(reason in classes)) reasons[++kinds] = reason
  if (!seen[reason, class]++) classes[reason] = classes[reason] " " class
}

END {
  if (kinds == 0) print "No test was skipped."
  for (i = 1; i <= kinds; i++) printf "\nSkipped in%s:\n  %s\n", classes[reasons[i]], reasons[i]
}
