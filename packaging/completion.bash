# Bash completion for apus. The commands, options and passes come from the program's own listings.
# shellcheck shell=bash

# The first word of each indented line in the section whose heading starts with $1.
_apus_section() {
    awk -v heading="$1" '/^[^ ]/ { inside = index($0, heading) == 1 } inside && /^  / { print $1 }'
}

_apus_offer() {
    mapfile -t COMPREPLY < <(compgen -P "${3-}" -W "$1" -- "$2")
}

_apus_offer_values() {
    local apus=$1 choices=$2 typed=$3 last=${3##*,}
    case $choices in
    PASS*) _apus_offer "$("$apus" passes | _apus_section '')" "$last" "${typed%"$last"}" ;;
    [a-z]*) _apus_offer "${choices//|/ }" "$typed" ;;
    esac
}

_apus() {
    local apus=${1/#\~/$HOME} commands command=run options word=${COMP_LINE:0:COMP_POINT}
    word=${word##*[[:space:]]}
    commands=$("$apus" --help | _apus_section Commands)
    grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
    options=$("$apus" "$command" --help | grep -oE -- '--[a-z-]+(=[^ ]+)?')
    COMPREPLY=()
    if [[ $word == --*=* ]]; then
        _apus_offer_values "$apus" "$(awk -F= -v name="${word%%=*}" '$1 == name { print $2 }' <<<"$options")" "${word#*=}"
    elif [[ $word == -* ]]; then
        _apus_offer "$(grep -oE -- '^--[a-z-]+=?' <<<"$options")" "$word"
        [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
    elif [[ $command == cache ]]; then
        _apus_offer clear "$word"
    elif ((COMP_CWORD == 1)); then
        _apus_offer "$commands" "$word"
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}

complete -o default -F _apus apus
