import type { TurnRecord } from '../../agents/sessions/turn-record';
import { dayAndTime, exactDuration, timeOfDay } from '../../pets/base/clock';
import { thisMachine } from '../../pets/base/machine';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { clearHistory } from '../history/clear';
import { KEPT_DAYS, readHistory } from '../history/history-file';
import { lengthOf, quoted, reasonWords, turnFacts } from '../history/turn-text';
import { print, printJson } from './output';

interface HistoryOptions {
  json?: boolean;
  clear?: boolean;
}

/** It reads the file, so it works with the editor closed. */
export async function showHistory({ json, clear }: HistoryOptions): Promise<void> {
  const [machine, now] = [thisMachine(), Date.now()];
  if (clear) {
    await clearHistory(machine);
    return print('The history is cleared.');
  }
  // The file has them by their ends, but a line shows its turn's start.
  const turns = readHistory(machine, now).sort((a, b) => b.startedAt - a.startedAt);
  if (json) return printJson({ turns: turns.map(jsonOf) });
  if (turns.length === 0)
    return print(
      `No turn of the last ${KEPT_DAYS} days is on record. The editor records them while "openpets.history.enabled" is on.`,
    );
  // The newest ends up next to the prompt.
  print(...turns.toReversed().flatMap((turn) => linesOf(turn, now)));
  if (!readDiscovery(discoveryFile(machine)))
    print('No editor is open. Later turns are added when one opens.');
}

function jsonOf(turn: TurnRecord): object {
  const { agent, session: id, label, cwd, branch, startedAt, endedAt, outcome, failure: reason } = turn;
  const { tests, waitedMs, waits, said } = turn;
  return {
    ...{ agent, id, label, cwd, branch, startedAt, endedAt, durationMs: lengthOf(turn) },
    ...{ outcome, reason, tests, waitedMs, waits, said },
  };
}

function linesOf(turn: TurnRecord, now: number): string[] {
  const { label, agent, startedAt, waits, said } = turn;
  return [
    `${dayAndTime(startedAt, now)}  ${label} (${agent})  ${turnFacts(turn).join(' · ')}`,
    ...waits.map(
      ({ reason, at, ms }) =>
        `    ${timeOfDay(at)}  ${reason ? reasonWords()[reason] : 'Wait'}, waited ${exactDuration(ms)}`,
    ),
    ...(said ? [`    ${quoted(said)}`] : []),
  ];
}
