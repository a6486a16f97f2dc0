# Three blocks of x and y: pale dots, a line, and bold dots.
plot data index 0 using 1:2 with points pointtype 7 pointsize (rows > 100 ? 0.3 : 0.5) \
         linewidth 0.1 linecolor rgb "#7059636e" title titles[1], \
     data index 1 using 1:2 with lines linetype 1 title titles[2], \
     data index 2 using 1:2 with points linetype 2 pointtype 13 pointsize 0.8 title titles[3]
