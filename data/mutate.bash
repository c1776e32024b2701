# shellcheck shell=bash
# bash completion for mutate

_mutate() {
  local word=${COMP_WORDS[COMP_CWORD]} choices
  local running="--only --record --jobs --isolation --cold --timeout --retries --retry-wait --memory"
  local round="$running --allow-dirty --shard --resume"
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --isolation) choices="auto overlay copy in-place" ;;
    --format) choices="text markdown html junit sarif elements" ;;
    --base) choices=$(git for-each-ref --format='%(refname:short)' 2>/dev/null) ;;
    *)
      case $COMP_CWORD,${COMP_WORDS[1]},$word in
        *,gate,-*) choices="$round --base --diff" ;;
        *,replay,-*) choices=$running ;;
        *,merge,-*) choices="--record" ;;
        *,report,-*) choices="--format --output" ;;
        *,*,-*) choices="$round --check --help --version" ;;
        1,*) choices="gate init suggest import diff replay merge report recover $(compgen -f -- "$word")" ;;
        *) choices= ;;
      esac
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -o filenames -F _mutate mutate
