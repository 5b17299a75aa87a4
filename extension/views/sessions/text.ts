import { agentLabel } from '../../../agents/registry';
import { cleanName, MAX_NAME_LENGTH } from '../../../agents/sessions/clean-name';
import { FULL_CONTEXT_PERCENT } from '../../../agents/sessions/context';
import { type ApprovalSubject, RUN_AGENT } from '../../../agents/sessions/event';
import { endedOnFailingTests } from '../../../agents/sessions/view';
import { exactDuration, shortDuration } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import { plainText, printable } from '../../../pets/base/plain-text';
import { quoted } from '../../history/turn-text';
import type { NotReached } from '../../hub/protocol';
import type { Row } from '../../window/model';
import { shortSpeech, stateText, whoOf } from '../wording';
import { changesLines, changesText, sameFileLines, sameFileText } from './changes-text';

/** What the list, its hover and a jump say of one session. */

const present = (parts: (string | false | undefined)[]): string[] =>
  parts.filter((part): part is string => Boolean(part));

function subjectWords(): Record<ApprovalSubject, string> {
  return { command: t('command'), edit: t('edit'), tool: t('tool') };
}

export function subagentsText({ subagents }: Row): string | false {
  return subagents > 0 && (subagents === 1 ? t('1 subagent') : t('{0} subagents', subagents));
}

function testsText(row: Row): string | undefined {
  return row.tests && (row.tests === 'passed' ? t('tests passed') : t('tests failed'));
}

function contextText({ isContextFull }: Row): string | false | undefined {
  return isContextFull && t('context over {0}%', FULL_CONTEXT_PERCENT);
}

/** What follows the name. A narrow sidebar cuts the end off, so the state and its age come first. */
export function summaryOf(row: Row, now: number, agentName?: string): string {
  const { subject, isHeadless, agent, elsewhere, unreadSaid } = row;
  const changes = changesText(row.changes);
  return present([
    stateText(row, now),
    agentName,
    subject && subjectWords()[subject],
    sameFileText(row),
    contextText(row),
    unreadSaid && quoted(changes ? shortSpeech(unreadSaid) : unreadSaid),
    changes,
    isHeadless && agent !== RUN_AGENT && t('headless'),
    subagentsText(row),
    !endedOnFailingTests(row) && testsText(row),
    elsewhere && t('in window {0}', plainText(elsewhere.name, 60)),
  ]).join(' · ');
}

export function hoverLines(row: Row, now: number, { speech }: { speech: boolean }): string[] {
  const { subject, branch, cwd, turn, said, isHeadless, agent } = row;
  return present([
    row.label,
    present([
      stateText(row, now),
      subject && subjectWords()[subject],
      subagentsText(row),
      row.unread && t('unread'),
    ]).join(' · '),
    isHeadless && agent !== RUN_AGENT
      ? t('Agent: {0}, headless', agentLabel(agent))
      : t('Agent: {0}', agentLabel(agent)),
    branch && t('Branch: {0}', branch),
    cwd && t('Folder: {0}', cwd),
    t('Place: {0}', placeText(row)),
    turn && turnText(turn, now),
    row.tests && (row.tests === 'passed' ? t('Tests: passed') : t('Tests: failed')),
    row.isContextFull && t('Context: over {0}% full', FULL_CONTEXT_PERCENT),
    ...changesLines(row.changes),
    ...sameFileLines(row),
    speech && said && t('Said: {0}', said),
  ]).map(printable);
}

/** A hover is not drawn again every second, so only a turn that is over has seconds. */
function turnText({ startedAt, endedAt }: NonNullable<Row['turn']>, now: number): string {
  if (endedAt === undefined)
    return t('This turn: {0}', shortDuration(now - startedAt) || t('under a minute'));
  return t('Last turn: {0}', exactDuration(Math.max(0, endedAt - startedAt)));
}

function placeText({ placeKind, process, elsewhere, hasEnded }: Row): string {
  const kinds = {
    terminal: t('a terminal'),
    tmux: 'tmux',
    background: t('the background'),
    panel: t("the agent's panel"),
    elsewhere: process?.host ?? t('no terminal of this editor'),
  };
  return present([
    placeKind ? kinds[placeKind] : t('unknown'),
    elsewhere && t('in window {0}', plainText(elsewhere.name, 60)),
    hasEnded && t('ended'),
  ]).join(', ');
}

/** Where a session is, after a jump that did not land. */
export function notReachedText(row: Row, { window, maybeAt, pane, job }: NotReached): string {
  const { process, placeKind, cwd, hasEnded } = row;
  const who = whoOf(row);
  if (window !== undefined)
    return t(
      '{0} is ready in the window "{1}", which could not be brought forward.',
      who,
      plainText(window, 60),
    );
  if (maybeAt)
    return t('{0} is in a terminal here, or in tmux at {1}. Its agent does not say which.', who, maybeAt);
  if (pane)
    return t('{0} is in tmux, at {1}. No terminal of this editor is attached to it.', who, pane.address);
  if (job) return t('{0} runs in the background. No terminal of this editor is attached to it.', who);
  if (hasEnded) return t('{0} has ended. It ran in {1}.', who, cwd ?? t('an unknown folder'));
  if (process?.host)
    return t('{0} runs in {1}, as process {2}. Switch to it there.', who, process.host, process.pid);
  return placeKind === 'panel' || !process || process.shared
    ? t("{0} has no terminal here. Look in the agent's own panel or app.", who)
    : t('{0} runs outside this editor, as process {1}. Switch to its terminal.', who, process.pid);
}

export function nameProblem(typed: string, key: string, rows: Row[]): string | undefined {
  if ([...typed.trim()].length > MAX_NAME_LENGTH) return t('Use at most {0} characters.', MAX_NAME_LENGTH);
  const isTaken = rows.some((row) => row.key !== key && row.label === cleanName(typed));
  return isTaken ? t('Another session has this name. Choose a different one.') : undefined;
}
