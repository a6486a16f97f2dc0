#!/bin/bash
# Usage: fuzz.sh [SECONDS [READER...]]
# Runs libFuzzer on the readers experiment, formula, design and journal, by default a minute each.
# An input that breaks one is left in build/fuzz/READER/.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
seconds=${1:-60}
readers=("${@:2}")
((${#readers[@]})) || readers=(experiment formula design journal)

make -s -j"$(nproc)" BUILD=build/fuzz CC=clang WITH_VIEWER=0 WITH_ODE=0 fuzzers \
    CFLAGS='-O1 -g1 -w -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'

mkdir -p build/fuzz/{experiment,formula,design,journal}/corpus
cd build/fuzz
for file in "$root"/experiments/*.ini; do
    sed 's/#.*//' "$file" >"experiment/corpus/${file##*/}"
done
printf '%s\n' '[objective]' 'command = "a b" {x} ; c' '[search]' 'x = log 1 2 if m = a' \
    'm = choice a b' '[scenario.s]' "y = 'a#'" '[limit.l]' 'of = fitness' 'at_least = 0' \
    '[values]' 'x: 1' >experiment/corpus/objective
echo 'if(a<1e-3 and not b>=2,min(a,b,c)/-c^2,response(a,.5,4)*inf) or exp(mod(a,pi))' >formula/corpus/rule
echo 'clamp(sqrt(a)+log(b)-sin(c),floor(abs(a)),max(tanh(b),atan2(a,cos(c))))!=0' >formula/corpus/calls
printf '\xef\xbb\xbfTitle;\r\n\r\nRate;"world.steps"\r\n0,5;100\r\n' >design/corpus/spreadsheet
printf 'rate,world.steps\n1e-3,20\n' >design/corpus/plain
printf 'id,status,fitness\n0,ok,0.25\n1,timeout,\n2,o\frow,id,status,fitness\n3,3,ok,1\n' \
    >journal/corpus/stopped

for reader in "${readers[@]}"; do
    (cd "$reader" && "../tests/fuzz/fuzz_$reader" -max_total_time="$seconds" -timeout=10 \
        -verbosity=0 -print_final_stats=1 corpus)
done
