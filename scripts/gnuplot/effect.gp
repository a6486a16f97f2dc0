# Two blocks: single parameter sets (x, y), and their means (x, y, interval).
set errorbars 1.2
plot data index 0 using 1:2 with points pointtype 7 pointsize (rows > 100 ? 0.3 : 0.45) \
         linewidth 0.1 linecolor rgb "#9059636e" title titles[1], \
     data index 1 using 1:2:3:4 with yerrorbars linetype 1 linewidth 1.5 pointsize 0 notitle, \
     data index 1 using 1:2 with linespoints linetype 1 pointsize 0.6 title titles[2]
