import { programName, setOf } from '../../agents/payloads/program-names';
import { AGENTS, agentAmong } from '../../agents/registry';
import { hasElapsed, SECOND } from '../../pets/base/clock';

/** The editor gives a terminal's title, but not who set it. */

/** A title follows the start or the end of a command within this time. */
const TITLE_LAG_MS = 2 * SECOND;

const PROGRAMS = setOf(
  'sh bash zsh fish dash ksh tcsh nu pwsh powershell cmd wsl node bun deno python tmux screen zellij ssh sudo env code electron',
);

export interface TitleSettings {
  /** `terminal.integrated.tabs.title`. */
  template: unknown;
  /** Newer editors show the title that an agent sets, whatever the template. */
  showsAgentTitles: boolean;
  /** With shell integration. Without it, any program may have started unseen. */
  reportsCommands: boolean;
}

/** Claude's own process may be named after its version, Kimi's is `kimi-code`, and npm's Kilo starts `.kilo`. */
function isProgram(title: string): boolean {
  const name = programName(title.replace(/^[-.]/, ''));
  return (
    PROGRAMS.has(name) ||
    /^(?:\d+\.\d+\.\d+$|(?:npm|npx|pnpm|yarn) |\/)/.test(title) ||
    agentAmong([name]) !== undefined ||
    AGENTS.some(({ label }) => title === label || title === label.toLowerCase().replaceAll(' ', '-'))
  );
}

/** Follows one terminal's title, to tell a name of the user's from a program's name and from a title that a model wrote. */
export class TerminalName {
  /** Empty once a name has been taken back. Undefined while none is known. */
  name: string | undefined;
  private title = '';
  /** It was there before this window saw the terminal, and nothing says yet whose it is. */
  private isUnjudged = true;
  private command: { isRunning: boolean; at: number } | undefined;
  /** Those of the last command line. */
  private programs: string[] = [];

  /** `given` is the name from the extension or task that made the terminal. */
  constructor(private readonly given?: string) {}

  commandStarted(programs: string[], title: string, settings: TitleSettings, now: number): void {
    // The shell was at rest until now.
    this.command ??= { isRunning: false, at: 0 };
    this.note(title, settings, now);
    this.command = { isRunning: true, at: now };
    this.programs = programs;
  }

  commandEnded({ showsAgentTitles }: TitleSettings, now: number): void {
    this.isUnjudged &&= !showsAgentTitles;
    this.command = { isRunning: false, at: now };
  }

  isChanging(now: number): boolean {
    return this.command !== undefined && !hasElapsed(this.command.at, TITLE_LAG_MS, now);
  }

  note(title: string, { template, showsAgentTitles, reportsCommands }: TitleSettings, now: number): void {
    const before = this.title;
    const isAtRest = this.command?.isRunning === false && !this.isChanging(now);
    this.title = title;
    if (title === before ? !(this.isUnjudged && isAtRest) : !before && !this.command) return;
    this.isUnjudged = !this.command;
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the editor's own variable.
    const showsOnlyProgram = template === '${process}';
    const mayBeUsers =
      showsOnlyProgram && (isAtRest || (reportsCommands && !showsAgentTitles && !this.isChanging(now)));
    if (
      mayBeUsers &&
      !isProgram(title) &&
      title !== this.given &&
      !this.programs.includes(programName(title))
    )
      this.name = title;
    else if (this.name || (showsOnlyProgram && isProgram(title) && before && !isProgram(before)))
      this.name = '';
  }
}
