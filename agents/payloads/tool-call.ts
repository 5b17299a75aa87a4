import type { Activity, ApprovalSubject, EventBody } from '../sessions/event';
import { classifyCommand, classifyWords } from './test-commands';

const MAX_WORDS = 200;

/** An agent's own names for the tools that get a pose of their own. */
export interface ToolNames {
  edit: RegExp;
  shell: RegExp;
}

/** A tool call, reduced to what may be kept. No activity means one of our own tools. */
export interface ToolCall {
  activity?: Activity;
  exitIsVerdict?: boolean;
  commandHash?: number;
}

export function describeTool(names: ToolNames, tool: unknown, command: unknown): ToolCall {
  const name = typeof tool === 'string' ? tool : '';
  if (/openpets_(?:status|react|say)$/.test(name)) return {};
  if (names.edit.test(name)) return { activity: 'editing' };
  if (!names.shell.test(name)) return { activity: 'working' };
  // Codex can give a program and its arguments in place of a script.
  const words =
    Array.isArray(command) && command.slice(0, MAX_WORDS).filter((word) => typeof word === 'string');
  const script = words ? words.join(' ') : typeof command === 'string' ? command : '';
  const { kind, exitIsVerdict } = words ? classifyWords(words) : classifyCommand(script);
  if (kind === 'own') return {};
  return {
    activity: kind === 'test' ? 'testing' : 'running',
    exitIsVerdict,
    commandHash: new TextEncoder()
      .encode(script.slice(0, 500))
      .reduce((sum, byte) => (sum * 31 + byte) % 251, 0),
  };
}

export function subjectOf(names: ToolNames, tool: unknown): ApprovalSubject | undefined {
  if (typeof tool !== 'string') return undefined;
  if (names.edit.test(tool)) return 'edit';
  return names.shell.test(tool) ? 'command' : 'tool';
}

export function toolStarted({ activity, commandHash }: ToolCall, call?: string): EventBody | undefined {
  return activity && { kind: 'tool-start', activity, call, commandHash };
}

/** `succeeded` is undefined when the agent does not say. Our own tools' ends only close a wait for their approval. */
export function toolEnded(
  { activity, exitIsVerdict, commandHash }: ToolCall,
  call?: string,
  succeeded?: boolean,
): EventBody {
  if (!activity) return { kind: 'wait-end' };
  const hasVerdict = exitIsVerdict && succeeded !== undefined;
  return {
    kind: 'tool-end',
    activity,
    call,
    commandHash,
    verdict: hasVerdict ? (succeeded ? 'passed' : 'failed') : undefined,
  };
}
