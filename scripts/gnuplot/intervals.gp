# Rows of estimates. The first block holds single values (x, row), and each further block a series
# of estimates (x, row, interval).
set grid noytics
set ytics scale 0
set key width -3
set errorbars 1.2
shift(i) = (i - 1 - |titles| / 2.0) * 0.75 / |titles|
plot data index 0 using 1:($2 + 0.3 + 0.04 * (int($0) % 5 - 2)) with points pointtype 7 \
         pointsize 0.4 linewidth 0.1 linecolor rgb "#7059636e" title titles[1], \
     for [i = 2:|titles|] data index i - 1 using 1:($2 + shift(i)):3:4 with xerrorbars \
         linetype i - 1 pointsize 0 notitle, \
     for [i = 2:|titles|] data index i - 1 using 1:($2 + shift(i)) with points \
         linetype i - 1 pointsize 0.7 title titles[i]
