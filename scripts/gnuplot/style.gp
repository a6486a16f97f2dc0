# The look of every plot. Each plot's script sets name, width and height and then loads this file.
if (!exists("format")) { format = "svg" }
if (!exists("file")) { file = name . "." . format }
data = "./" . name . ".dat"

set encoding utf8
if (format eq "pdf") {
    set terminal pdfcairo noenhanced font "Arial,12" size width / 96.0, height / 96.0 rounded
} else {
    set terminal svg noenhanced font "Arial,13" size width, height dynamic rounded background "white"
}
if (file ne "") { set output file }

# Okabe and Ito's colours, which colour-blind readers can tell apart. The marks differ too, for
# printing in grey.
blue = "#0072b2"
vermilion = "#d55e00"
set linetype 1 linecolor rgb blue linewidth 2 pointtype 7
set linetype 2 linecolor rgb vermilion linewidth 2 pointtype 5
set linetype 3 linecolor rgb "#009e73" linewidth 2 pointtype 9
set linetype 4 linecolor rgb "#cc79a7" linewidth 2 pointtype 13
set linetype 5 linecolor rgb "#e69f00" linewidth 2 pointtype 11
set linetype 6 linecolor rgb "#56b4e9" linewidth 2 pointtype 6
set linetype 7 linecolor rgb "#000000" linewidth 2 pointtype 4
set linetype 8 linecolor rgb "#999999" linewidth 2 pointtype 8
set linetype cycle 8

set border 3 linewidth 1 linecolor rgb "#59636e"
set tics nomirror out scale 0.5, 0 textcolor rgb "#3a424b"
set xtics offset 0, 0.35
set ytics offset 0.4, 0
set xlabel offset 0, 0.9
set ylabel offset 1, 0
set bmargin 2.6
set format "%g"
set grid back linetype 1 linewidth 0.6 linecolor rgb "#e4e8ec"
set key above left Left reverse samplen 2
set style arrow 1 nohead front dashtype 2 linewidth 1.3 linecolor rgb "#1c2127"
set style arrow 2 nohead front linewidth 1.6 linecolor rgb "#c1121f"
set style line 1 pointtype 8 pointsize 0.6 linewidth 1.1 linecolor rgb "#c1121f"
set style line 2 pointtype 2 pointsize 0.6 linewidth 1.3 linecolor rgb "#000000"
set y2range [0:1]
set style rectangle back fillcolor rgb "#009e73" fillstyle transparent solid 0.14 noborder
set style fill transparent solid 0.2 noborder
