import type { Machine } from '../../../pets/base/machine';
import { type Command, findProgram, outputOf, powerShellCommand } from '../../../pets/base/programs';

/** Programs that can do the job, best first, each with its arguments. */
type Candidates = Command[];

const TIMEOUT_MS = 15_000;

/** It reads the text from the environment, so that the text never becomes part of a script. */
const WINDOWS_BALLOON = [
  'Add-Type -AssemblyName System.Windows.Forms',
  '$icon = New-Object System.Windows.Forms.NotifyIcon -Property @{ Icon = [System.Drawing.SystemIcons]::Information; Visible = $true }',
  "$icon.ShowBalloonTip(6000, 'OpenPets', $env:OPENPETS_TEXT, 'None')",
  'Start-Sleep 6',
  '$icon.Dispose()',
].join('; ');

export function soundPrograms(machine: Machine): Candidates {
  if (machine.platform === 'darwin') return [['afplay', '/System/Library/Sounds/Glass.aiff']];
  if (machine.platform === 'win32')
    return [powerShellCommand(machine, '[System.Media.SystemSounds]::Asterisk.Play(); Start-Sleep 1')];
  const file = '/usr/share/sounds/freedesktop/stereo/message.oga';
  return [
    ['canberra-gtk-play', '--id', 'message'],
    ['pw-play', file],
    ['paplay', file],
  ];
}

export function notificationPrograms(machine: Machine, text: string): Candidates {
  if (machine.platform === 'win32') return [powerShellCommand(machine, WINDOWS_BALLOON)];
  const script = ['on run argv', 'display notification (item 1 of argv) with title "OpenPets"', 'end run'];
  if (machine.platform === 'darwin')
    return [
      // It reads a value that starts with `-`, `(`, a quote and so on as a flag or a list, and takes off one backslash.
      ['terminal-notifier', '-title', 'OpenPets', '-message', `\\${text}`],
      // This one succeeds even while Script Editor, whose notification it is, may not show any.
      ['osascript', ...script.flatMap((line) => ['-e', line]), '--', text],
    ];
  // Notification servers read the body as markup, but not the summary.
  return [['notify-send', '--app-name', 'OpenPets', '--', text]];
}

/** False when none of them is there and works. */
export async function runFirst(machine: Machine, candidates: Candidates, text = ''): Promise<boolean> {
  const env = { ...machine.env, OPENPETS_TEXT: text };
  for (const [name, ...args] of candidates) {
    const program = findProgram(machine, name);
    const output = program && (await outputOf({ env }, [program, ...args], { timeoutMs: TIMEOUT_MS }));
    if (output !== undefined) return true;
  }
  return false;
}
