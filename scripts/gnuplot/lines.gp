# Lines with their intervals, a block of the data each. Columns: x, y, interval.
few = rows <= 25 * |titles|
plot for [i = 1:|titles|] data index i - 1 using 1:3:4 with filledcurves linetype i \
         fillstyle transparent solid 0.15 notitle, \
     for [i = 1:|titles|] data index i - 1 using 1:2 with linespoints linetype i \
         dashtype 1 + (i - 1) % 4 pointsize (few ? 0.6 : 0) title titles[i]
