# A median with its quartiles and extremes. Columns: x, median, quartiles, least, greatest.
named(text) = titles[1] eq "" ? "" : text
plot data using 1:5:6 with filledcurves linetype 1 fillstyle transparent solid 0.12 \
         title named("all, worst to best"), \
     data using 1:3:4 with filledcurves linetype 1 fillstyle transparent solid 0.3 \
         title named("middle half"), \
     data using 1:2 with linespoints linetype 1 pointsize (rows < 3 ? 0.7 : 0) title titles[1]
