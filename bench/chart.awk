# usage: awk -f bench/chart.awk title='A title' TABLE [title='Another' TABLE]... >chart.svg
# Draws the tables that `make bench` prints, side by side, as bars of speed on a logarithmic scale.

BEGIN { FS = " *\\| *"; LEFT = 130; PANEL = 250; TOP = 56; ROW = 18; OCTAVE = 46 }

FNR == 1 { titles[++panels] = title }
$5 + 0 > 0 {
  if (!($2 in rows)) { rows[$2] = ++count; names[count] = $2 }
  speeds[panels, rows[$2]] = $5
}

function text(x, y, anchor, is_bold, words) {
  printf "<text x='%d' y='%d' text-anchor='%s'%s>%s</text>\n", x, y, anchor, is_bold ? " font-weight='bold'" : "", words
}

function bar(origin, y, speed, is_mean,    length_) {
  length_ = OCTAVE * log(speed) / log(2)
  printf "<rect x='%.1f' y='%d' width='%.1f' height='12' fill='%s'/>\n", origin + (length_ < 0 ? length_ : 0), y - 10,
    (length_ < 0 ? -length_ : length_), (is_mean ? "#1b3a57" : speed < 1 ? "#d9822b" : "#3f87c5")
  text(origin + (length_ > 0 ? length_ : 0) + 5, y, "start", is_mean, speed)
}

END {
  width = LEFT + panels * PANEL
  height = TOP + count * ROW
  printf "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n",
    width, height
  print "<rect width='100%' height='100%' fill='white'/>"
  text(10, 18, "start", 0, "Speed of hipspv's kernels, as a multiple of the rival's")
  for (row = 1; row <= count; row++) text(LEFT - 10, TOP + (row - 0.5) * ROW, "end", row == count, names[row])
  for (panel = 1; panel <= panels; panel++) {
    origin = LEFT + (panel - 1) * PANEL + OCTAVE
    text(origin - OCTAVE, TOP - 14, "start", 1, titles[panel])
    printf "<path d='M%d %dV%d' stroke='#888'/>\n", origin, TOP - 6, height - 4
    for (row = 1; row <= count; row++) {
      if ((panel, row) in speeds) bar(origin, TOP + (row - 0.5) * ROW, speeds[panel, row], row == count)
    }
  }
  print "</svg>"
}
