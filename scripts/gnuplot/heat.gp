# A heat map. Columns: column, row, value. The colours get lighter all the way, so that they also
# read in grey; small maps show their numbers.
unset grid
unset key
set palette defined (0 "#440154", 1 "#3b528b", 2 "#21918c", 3 "#5ec962", 4 "#fde725")
set style fill solid 1 border rgb "white"
set style line 1 pointtype 9 pointsize 0.8 linecolor rgb "#ff2a2a"
set style line 2 linewidth 2 linecolor rgb "#ff2a2a"
ink(value) = value > middle ? 0x000000 : 0xffffff
plot data using 1:2:(0.5):(0.5):3 with boxxyerror linewidth 0.5 fillcolor palette, \
     data using 1:2:(numbered ? sprintf(digits, $3) : ""):(ink($3)) with labels \
         textcolor rgb variable
