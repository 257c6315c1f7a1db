#compdef legion
_legion() {
  local -a lines values
  local line value description
  lines=(${(f)"$(legion __complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if [[ $lines[1] == :files ]]; then
    compset -P '--*='
    _files
    return
  fi
  for line in $lines; do
    value=${line%%$'\t'*} description=${line#*$'\t'}
    values+=("${value//:/\\:}${description:+:$description}")
  done
  _describe legion values
}
# As a file on $fpath this is the body of _legion. Sourced, it has to register itself.
if [[ $funcstack[1] == _legion ]]; then _legion "$@"; else compdef _legion legion; fi
