import type { Command } from 'commander';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;

/** Everything that may follow a command's name, taken from the parser's own definitions. */
function wordsOf(command: Command): string[] {
  return [
    ...command.commands.map((subcommand) => subcommand.name()),
    ...command.registeredArguments.flatMap(({ argChoices = [] }) => argChoices),
    ...command.options.filter(({ hidden }) => !hidden).flatMap(({ long }) => long ?? []),
    '--help',
  ];
}

export function completionScript(program: Command, shell: (typeof SHELLS)[number]): string {
  if (shell === 'fish') {
    const after = (command: Command): string =>
      `complete -c openpets -n '__fish_seen_subcommand_from ${command.name()}' -a '${wordsOf(command).join(' ')}'`;
    return [
      `complete -c openpets -f -n __fish_use_subcommand -a '${wordsOf(program).join(' ')}'`,
      ...program.commands.map(after),
    ].join('\n');
  }
  const cases = program.commands.map(
    (command) => `    ${command.name()}) words='${wordsOf(command).join(' ')}' ;;`,
  );
  return `${shell === 'zsh' ? 'autoload -U +X bashcompinit && bashcompinit\n' : ''}_openpets() {
  local words=
  case \${COMP_WORDS[1]} in
${cases.join('\n')}
  esac
  [ "$COMP_CWORD" = 1 ] && words='${wordsOf(program).join(' ')}'
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _openpets openpets`;
}
