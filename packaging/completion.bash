# shellcheck shell=bash
# Completion for termitune. Commands, options, experiments and keys all come from the program.

_termitune_first_column() {
    "$@" --format csv 2>/dev/null | sed '1d; s/,.*//'
}

_termitune() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
    elif [[ $word == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(    \|-., \)\(--[a-z-]*\).*/\2/p')
    elif [[ $previous == --set ]]; then
        # Reading a user's file could load a plug-in, which a key press should not do.
        local experiment=()
        [[ -f ${COMP_WORDS[2]} || ${COMP_WORDS[2]} == -* ]] || experiment=("${COMP_WORDS[2]}")
        words=$(_termitune_first_column "$program" list parameters "${experiment[@]}" | sed 's/$/=/')
        compopt -o nospace 2>/dev/null
    elif [[ $previous == --figure ]]; then
        words=$("$program" run --figure help | sed -n 's/^[a-z_]*$/&=/p')
        compopt -o nospace 2>/dev/null
    elif [[ $command == list && $COMP_CWORD == 2 ]]; then
        words="parameters strategies scores formulas algorithms experiments"
    elif [[ $previous != -* && $command != resume && $command != report ]]; then
        words=$(_termitune_first_column "$program" list experiments)
        compopt -o plusdirs -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; compgen -f -- "$word")
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _termitune termitune
