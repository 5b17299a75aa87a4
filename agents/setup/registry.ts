import type { Agent } from '../agent';
import { claude } from '../known/claude';
import { claudeSetup } from '../known/claude/setup';
import { codex } from '../known/codex';
import { codexSetup } from '../known/codex/setup';
import { copilot } from '../known/copilot';
import { copilotSetup } from '../known/copilot/setup';
import { cursor } from '../known/cursor';
import { cursorSetup } from '../known/cursor/setup';
import { gemini } from '../known/gemini';
import { geminiSetup } from '../known/gemini/setup';
import { openCode } from '../known/opencode';
import { openCodeSetup } from '../known/opencode/setup';
import { pi } from '../known/pi';
import { piSetup } from '../known/pi/setup';
import { windsurf } from '../known/windsurf';
import { windsurfSetup } from '../known/windsurf/setup';
import { zed } from '../known/zed';
import { zedSetup } from '../known/zed/setup';
import { findAgent } from '../registry';
import type { AgentSetup } from './entries';

export interface Connectable extends Agent {
  setup: AgentSetup;
}

/** Apart from the main registry, so that following agents never loads the code that sets them up. */
export const CONNECTABLE: Connectable[] = [
  { ...claude, setup: claudeSetup },
  { ...codex, setup: codexSetup },
  { ...copilot, setup: copilotSetup },
  { ...cursor, setup: cursorSetup },
  { ...gemini, setup: geminiSetup },
  { ...openCode, setup: openCodeSetup },
  { ...pi, setup: piSetup },
  { ...windsurf, setup: windsurfSetup },
  { ...zed, setup: zedSetup },
];

export function findConnectable(name: string): Connectable | undefined {
  return CONNECTABLE.find(({ id }) => id === findAgent(name)?.id);
}
