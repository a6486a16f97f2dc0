#!/bin/sh
# Draws the target of landscape-match with ImageMagick: a trunk that forks, and forks again.
set -eu

convert -size 192x192 xc:black -fill none -draw "stroke-linecap round
    stroke gray(100%) stroke-width 30 line 96,168 96,112
    stroke gray(75%) stroke-width 26 line 96,112 40,52
    stroke gray(85%) stroke-width 26 line 96,112 128,76
    stroke gray(60%) stroke-width 22 line 128,76 112,24 line 128,76 172,56" \
    -blur 0x6 -colorspace Gray -depth 8 -strip "${1:-experiments/maps/branches.png}"
