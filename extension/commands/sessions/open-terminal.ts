import { type Terminal, Uri, window } from 'vscode';
import { asLabel } from '../../views/escape';
import type { WindowServices } from '../../window/services';
import type { Launch } from './launch';
import { terminalProcess } from './terminal-process';

export function openTerminal({ machine, terminals }: WindowServices, name: string, launch: Launch): Terminal {
  const { cwd, ...options } = terminalProcess(machine, launch);
  const terminal = window.createTerminal({ ...options, name: asLabel(name), cwd: cwd && Uri.file(cwd) });
  terminals.show(terminal);
  return terminal;
}
