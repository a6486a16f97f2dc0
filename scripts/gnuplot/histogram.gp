# Two outlines of x and y: a filled one, and a dashed one to compare it with.
plot data index 0 using 1:2 with filledcurves y1 = 0 linetype 1 fillstyle solid 0.6 noborder \
         title titles[1], \
     data index 1 using 1:2 with lines dashtype 2 linewidth 1.3 linecolor rgb "#1c2127" \
         title titles[2]
