// How to run each real agent offline, and its names for the tools that the scripts use. Most tests take every one of them.
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { kilo } from './kilo';
import { kimi } from './kimi';
import { openCode1, openCode2 } from './opencode';
import { pi } from './pi';
import { qwen } from './qwen';

export { claude, codex, copilot, gemini, kilo, kimi, openCode1, openCode2, pi, qwen };

export const PROGRAMS = [claude, openCode1, openCode2, pi, codex, gemini, copilot, qwen, kilo, kimi];
