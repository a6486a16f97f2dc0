# Two blocks of x, y and an interval: a model's median with its band, and data with their errors.
set errorbars 1.2
plot data index 0 using 1:3:4 with filledcurves linetype 1 fillstyle transparent solid 0.15 notitle, \
     data index 0 using 1:3:(0):($4 - $3) with vectors nohead linewidth (rows > 30 ? 1 : 7) \
         linecolor rgb "#b00072b2" notitle, \
     data index 0 using 1:2 with linespoints linetype 1 pointtype 1 title titles[1], \
     data index 1 using 1:2:3:4 with yerrorbars linetype 2 linewidth 1.3 pointtype 7 \
         pointsize 0.5 title titles[2]
