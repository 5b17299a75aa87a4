import type { Agent } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { openCode } from './opencode';
import { pi } from './pi';
import { windsurf } from './windsurf';
import { zed } from './zed';

export const AGENTS: Agent[] = [claude, codex, copilot, cursor, gemini, openCode, pi, windsurf, zed];

/** Upstream's hook command names no agent, and means this one. */
export const DEFAULT_HOOK_AGENT = claude.id;

export const HOOK_ENVIRONMENT: string[] = [
  ...new Set(AGENTS.flatMap((agent) => agent.hooks?.environment ?? [])),
];

export function findAgent(name: string): Agent | undefined {
  return AGENTS.find((agent) => agent.id === name || agent.aliases?.includes(name));
}

/** A window may hear of an agent that only a newer hub knows. */
export function agentLabel(id: string): string {
  return findAgent(id)?.label ?? id;
}
