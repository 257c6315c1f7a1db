# Completion of legion for bash.
_legion() {
  local words=() word value rest
  # bash splits `--flag=value` at the sign.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  COMPREPLY=()
  while IFS=$'\t' read -r value rest; do
    [[ $value == :files ]] && return
    printf -v value %q "$value"
    COMPREPLY+=("$value")
  done < <(legion __complete "${words[@]}" "${COMP_WORDS[COMP_CWORD]#=}" 2>/dev/null)
  # The bash of macOS has no compopt, and offers files whenever there is nothing else.
  compopt +o default 2>/dev/null
}
complete -o default -F _legion legion
