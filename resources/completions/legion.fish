# Completion of legion for fish.
function __legion_complete
    set -l words (commandline -opc)
    set -e words[1]
    set -l typed (commandline -ct)
    set -l lines (legion __complete $words "$typed" 2>/dev/null)
    if test "$lines[1]" = :files
        __fish_complete_path (string replace -r -- '^--[^=]*=' '' "$typed")
    else
        string join -- \n $lines
    end
end
complete -c legion -f -a '(__legion_complete)'
