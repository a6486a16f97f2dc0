# Horizontal bars from zero. Columns: length, row.
set grid noytics
set ytics scale 0
plot data using 1:2:(0):1:($2 - 0.32):($2 + 0.32) with boxxyerror linetype 1 fillstyle solid 0.85 \
     noborder title titles[1]
