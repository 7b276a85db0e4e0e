# Completion for tilescope and tilescope-cli. Options come from the programs' own --help.
# shellcheck shell=bash

_tilescope() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local program=("$1") words=
    [[ $1 == *-cli ]] && program+=("${COMP_WORDS[1]}")
    # Bash makes three words of --rules=llvm22.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $previous in
    *tilescope-cli) words='run steps export compare examples generate --help --version' ;;
    --example | -e) words=$("${1%-cli}-cli" examples | cut -d' ' -f1) ;;
    --pass | --with-pass | -p) words='sme amx amx-fast amdgpu' ;;
    --rules | --with-rules | -r) words='checked llvm22 improved' ;;
    --set | --with-set | -s)
        words=$(echo {liveness,split-branches,coalesce,fill-holes,sink,hoist,reload}=off \
            {managed-release,profitability,phi-webs}=off)
        ;;
    --view) words='cfg ranges tiles slide' ;;
    --theme) words='light dark print transparent' ;;
    --step)
        words=last
        [[ ${program[1]-} == export ]] && words+=' all key'
        ;;
    *) [[ $current == -* ]] && words=$("${program[@]}" --help | grep -oE -- '--[a-z-]+') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -o bashdefault -F _tilescope tilescope tilescope-cli
