function __warplens_cli_offers
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l current (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    command --query $program; and $program --complete $words[2..] "$current"
end

complete --command warplens-cli --condition 'count (__warplens_cli_offers) >/dev/null' --no-files \
    --arguments '(__warplens_cli_offers)'
