import type { Agent } from './agent';
import { claude } from './known/claude';
import { codex } from './known/codex';
import { copilot } from './known/copilot';
import { cursor } from './known/cursor';
import { gemini } from './known/gemini';
import { kilo } from './known/kilo';
import { kimi } from './known/kimi';
import { openCode } from './known/opencode';
import { pi } from './known/pi';
import { qwen } from './known/qwen';
import { windsurf } from './known/windsurf';
import { zed } from './known/zed';
import { RUN_AGENT } from './sessions/event';

export const AGENTS: Agent[] = [
  claude,
  codex,
  copilot,
  cursor,
  gemini,
  kilo,
  kimi,
  openCode,
  pi,
  qwen,
  windsurf,
  zed,
];

/** The desktop app's hook command names no agent, and means this one. */
export const DEFAULT_HOOK_AGENT = claude.id;

export const HOOK_ENVIRONMENT: string[] = [
  ...new Set([...AGENTS.flatMap((agent) => agent.hooks?.environment ?? []), 'TMUX']),
];

export function findAgent(name: string): Agent | undefined {
  return AGENTS.find((agent) => agent.id === name || agent.aliases?.includes(name));
}

export function canHaveMod(id: string): boolean {
  return findAgent(id)?.setup.parts.some((part) => part.id === 'mod') ?? false;
}

/** The agent that one of these programs is. */
export function agentAmong(programs: string[]): Agent | undefined {
  return (
    AGENTS.find(({ command }) => programs.includes(command)) ??
    AGENTS.find(({ commonCommand }) => commonCommand && programs.includes(commonCommand))
  );
}

/** A window may hear of an agent that only a newer hub knows. */
export function agentLabel(id: string): string {
  return id === RUN_AGENT ? 'openpets run' : (findAgent(id)?.label ?? id);
}
