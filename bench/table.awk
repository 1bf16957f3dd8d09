# Turns "benchmark contestant milliseconds" lines into a table of the best times, and their ratios.

!($1 in listed) { listed[$1]; names[++count] = $1 }
!(($1, $2) in best) || $3 < best[$1, $2] { best[$1, $2] = $3 }

END {
  if (count == 0) exit 1
  printf "| %-18s | %10s | %10s | %5s |\n", "Kernel", "hipspv, ms", rival ", ms", "Speed"
  print "|--------------------|-----------:|-----------:|------:|"
  for (i = 1; i <= count; i++) {
    ours = best[names[i], "hipspv"]
    theirs = best[names[i], rival]
    printf "| %-18s | %10.3f | %10.3f | %5.2f |\n", names[i], ours, theirs, theirs / ours
    logarithms += log(theirs / ours)
  }
  printf "| %-18s | %10s | %10s | %5.2f |\n", "Geometric mean", "", "", exp(logarithms / count)
}
