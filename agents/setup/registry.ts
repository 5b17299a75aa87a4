import type { Agent } from '../agent';
import { claude } from '../claude';
import { claudeSetup } from '../claude/setup';
import { codex } from '../codex';
import { codexSetup } from '../codex/setup';
import { copilot } from '../copilot';
import { copilotSetup } from '../copilot/setup';
import { cursor } from '../cursor';
import { cursorSetup } from '../cursor/setup';
import { gemini } from '../gemini';
import { geminiSetup } from '../gemini/setup';
import { openCode } from '../opencode';
import { openCodeSetup } from '../opencode/setup';
import { pi } from '../pi';
import { piSetup } from '../pi/setup';
import { findAgent } from '../registry';
import { windsurf } from '../windsurf';
import { windsurfSetup } from '../windsurf/setup';
import { zed } from '../zed';
import { zedSetup } from '../zed/setup';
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
