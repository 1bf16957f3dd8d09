# Turns "benchmark contestant milliseconds" lines into a table of the best times, and their ratios.

!($1 in listed) { listed[$1]; names[++count] = $1 }
!(($1, $2) in best) || $3 < best[$1, $2] { best[$1, $2] = $3 }

END {
  if (count == 0) exit 1
  columns = split(rivals, rival)
  heading = sprintf("| %-18s | %10s |", "Kernel", "hipspv, ms")
  rule = "|--------------------|-----------:|"
  for (r = 1; r <= columns; r++) {
    heading = heading sprintf(" %10s | %5s |", rival[r] ", ms", "Speed")
    rule = rule "-----------:|------:|"
  }
  print heading "\n" rule
  for (i = 1; i <= count; i++) {
    ours = best[names[i], "hipspv"]
    printf "| %-18s | %10.3f |", names[i], ours
    for (r = 1; r <= columns; r++) {
      theirs = best[names[i], rival[r]]
      printf " %10.3f | %5.2f |", theirs, theirs / ours
      logarithms[r] += log(theirs / ours)
    }
    print ""
  }
  printf "| %-18s | %10s |", "Geometric mean", ""
  for (r = 1; r <= columns; r++) printf " %10s | %5.2f |", "", exp(logarithms[r] / count)
  print ""
}
