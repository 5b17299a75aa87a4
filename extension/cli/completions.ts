import type { Command } from 'commander';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;

/** Everything that may follow a command's name, taken from the parser's own definitions. */
function wordsOf(command: Command): string {
  const words = new Set([
    ...command.commands.map((subcommand) => subcommand.name()),
    ...command.registeredArguments.flatMap(({ argChoices = [] }) => argChoices),
    ...command.options.filter(({ hidden }) => !hidden).flatMap(({ long }) => long ?? []),
    '--help',
  ]);
  return [...words].join(' ');
}

export function completionScript(program: Command, shell: (typeof SHELLS)[number]): string {
  if (shell === 'fish') {
    const after = (command: Command, ...conditions: string[]): string[] => {
      const seen = [...conditions, `__fish_seen_subcommand_from ${command.name()}`];
      return [
        `complete -c openpets -n '${seen.join('; and ')}' -a '${wordsOf(command)}'`,
        ...command.commands.flatMap((subcommand) => after(subcommand, ...seen)),
      ];
    };
    return [
      `complete -c openpets -f -n __fish_use_subcommand -a '${wordsOf(program)}'`,
      ...program.commands.flatMap((command) => after(command)),
    ].join('\n');
  }
  const cases = program.commands.flatMap((command) => [
    ...command.commands.map(
      (below) => `    '${command.name()} ${below.name()} '*) words='${wordsOf(below)}' ;;`,
    ),
    `    '${command.name()} '*) words='${wordsOf(command)}' ;;`,
  ]);
  return `${shell === 'zsh' ? 'autoload -U +X bashcompinit && bashcompinit\n' : ''}_openpets() {
  local words= typed="\${COMP_WORDS[1]} "
  [ "$COMP_CWORD" -gt 2 ] && typed="$typed\${COMP_WORDS[2]} "
  case $typed in
${cases.join('\n')}
  esac
  [ "$COMP_CWORD" = 1 ] && words='${wordsOf(program)}'
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _openpets openpets`;
}
