# shellcheck shell=bash disable=SC2154
# Writes into the installed tree at $prefix.

link() {
  local target=$1 name
  for name in "${@:2}"; do
    mkdir -p "$(dirname "$prefix/$name")"
    ln -sfn "$target" "$prefix/$name"
  done
}

# From the standard input. A file that has those contents keeps its time.
write() {
  local text
  text=$(cat)
  [[ -f $prefix/$1 && $(<"$prefix/$1") == "$text" ]] || install -D -m 644 /dev/stdin "$prefix/$1" <<<"$text"
}

library_names() {
  grep -v '^#' "$(dirname "${BASH_SOURCE[0]}")/../libraries/names.txt"
}
