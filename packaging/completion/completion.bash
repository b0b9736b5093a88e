# Where these offer nothing, bash completes a file's name.
_warplens_cli() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" | cut -f 1)
}

_warplens() {
  [[ $2 == -* ]] || return
  mapfile -t COMPREPLY < <(compgen -W "$("${1/#\~/$HOME}" --help | grep -o -e ' --[a-z-]*')" -- "$2")
}

complete -o default -F _warplens_cli warplens-cli
complete -o default -F _warplens warplens
