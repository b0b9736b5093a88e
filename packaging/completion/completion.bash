# Where these offer nothing, bash completes a file's name.
_warplens_cli() {
  local word words=()
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
    [[ $word == = ]] || words+=("$word")  # Bash makes three words of --name=value.
  done
  [[ $word != = ]] || words+=("")
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${words[@]}" 2>/dev/null | cut -f 1)
}

_warplens() {
  [[ $2 == -* ]] || return
  mapfile -t COMPREPLY < <(compgen -W "$("${1/#\~/$HOME}" --help 2>/dev/null | grep -o -e ' --[a-z-]*')" -- "$2")
}

complete -o default -F _warplens_cli warplens-cli
complete -o default -F _warplens warplens
