import path from 'node:path';
import { compareVersions } from '../../../pets/base/version';
import { hasPlainLauncherPath, hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunners, runnersOn } from '../../launcher/hook-runner';
import { hookGroups } from '../../setup/common-entries';
import type { FileSpec, HooksEntry, JsonObject, SetupContext } from '../../setup/entries';
import { usesMod } from './mod-entries';
import { TOOL_EVENTS } from './tool-events';

/** The first version known to accept each event. An unknown name opens a warning at start-up, and before 2.1.101 voids the whole settings file. */
const EVENTS_SINCE = {
  SessionStart: '1.0.62',
  UserPromptSubmit: '1.0.54',
  PreToolUse: '1.0.38',
  PermissionRequest: '2.0.45',
  Notification: '1.0.38',
  PostToolUse: '1.0.38',
  PostToolUseFailure: '2.1.0',
  PostToolBatch: '2.1.145',
  SubagentStart: '2.0.43',
  SubagentStop: '1.0.41',
  PreCompact: '1.0.48',
  Stop: '1.0.38',
  StopFailure: '2.1.78',
  Interrupt: '2.1.337',
  SessionEnd: '1.0.85',
};

/**
 * Cursor, Devin and Copilot run this file but not the mod, so the hooks around a tool stay for those of their tools
 * that have a pose or a dialog. Claude has none of these names, and so starts nothing.
 */
const BORROWED_EVENTS = ['PreToolUse', 'PostToolUse'];
const BORROWERS_TOOLS =
  'Shell|StrReplace|Delete|exec|edit|write|apply_patch|notebook_edit|bash|powershell|create|exit_plan_mode';

/** Assumed when the program cannot be asked. */
const SAFE_OLD_VERSION = '2.1.0';

/**
 * On Windows it takes Git Bash, which starts much sooner, and PowerShell only without it. It could also start cmd with
 * no shell, but the agents that borrow its file drop the arguments, and cmd would then run the payload.
 */
export const RUNNERS: HookRunners = {
  posix: [{ shell: 'sh', payload: 'stdin' }],
  windows: [
    { shell: 'bash', payload: 'stdin' },
    { shell: 'powershell', payload: 'stdin' },
  ],
};

/** Cursor runs this file too. The others that do so run it as Claude does. */
const CURSOR_RUNNERS: HookRunners = {
  posix: [{ shell: 'bash', payload: 'here-document' }],
  windows: [{ shell: 'powershell', payload: 'piped-file' }],
};

export function hooksEntry(context: SetupContext, target: FileSpec): HooksEntry {
  const { machine, version, exists } = context;
  const eventsOf = (known: string): string[] =>
    Object.entries(EVENTS_SINCE).flatMap(([event, since]) =>
      compareVersions(known, since) >= 0 ? event : [],
    );
  const events = version ? eventsOf(version) : Object.keys(EVENTS_SINCE);
  const safe = eventsOf(SAFE_OLD_VERSION);
  const isWindows = machine.platform === 'win32';
  const needsPowerShell = isWindows && !hasPlainLauncherPath(machine);
  const runners = runnersOn(machine, RUNNERS).filter(
    ({ shell }) => !needsPowerShell || shell === 'powershell',
  );
  const hasMod = usesMod(context);
  const groupsOf = (command: string, timeout: number, inPowerShell: boolean): Record<string, JsonObject> => {
    const hook = { command, timeout, ...(inPowerShell && { shell: 'powershell' }) };
    if (!hasMod) return hookGroups(events, hook);
    const rare = events.filter((event) => !TOOL_EVENTS.includes(event));
    return { ...hookGroups(rare, hook), ...hookGroups(BORROWED_EVENTS, hook, BORROWERS_TOOLS) };
  };
  const line = hookCommand(context, {
    agent: 'claude',
    runners: [...runners, ...runnersOn(machine, CURSOR_RUNNERS)],
  });
  const earlierRunners = runners.filter(({ shell }) => shell !== 'bash');
  const earlierLine = hookCommand(context, { agent: 'claude', runners: earlierRunners, isHurried: true });
  // Elsewhere than on Windows, the earlier line fails only Cursor's CLI.
  const isAsGood = !isWindows && !exists(path.join(machine.userHome, '.cursor', 'cli-config.json'));
  return {
    kind: 'hooks',
    target,
    events: groupsOf(line, hookSeconds(machine, 3), needsPowerShell),
    earlier: {
      events: groupsOf(earlierLine, 3, isWindows),
      prompt: { line: earlierLine, runners: earlierRunners },
      isAsGood,
    },
    details: TOOL_EVENTS,
    later: events.filter((event) => !safe.includes(event)),
    // Whoever added them knew the version.
    skipsLater: !version,
    prompt: { line, runners },
  };
}
