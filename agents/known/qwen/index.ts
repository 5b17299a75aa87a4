import type { Agent } from '../../agent';
import { hasFlag } from '../../payloads/flags';
import { UUID } from '../../sessions/uuid';
import { qwenHooks } from './events';
import { qwenSetup } from './setup';
import { qwenStatus } from './status';

const SCRIPT = /(?:^|[\\/])(?:qwen|cli(?:-entry)?\.js)$/;
const SERVER_COMMANDS = ['serve', 'channel'];

export const qwen: Agent = {
  id: 'qwen',
  label: 'Qwen Code',
  command: 'qwen',
  mcpClient: /^qwen/i,
  resume: { args: (session) => ['--resume', session], ids: UUID },
  home: {
    variable: 'QWEN_HOME',
    usual: '.qwen',
    inStatusPath: /^(.+)[\\/]projects[\\/][^\\/]+[\\/]chats[\\/]/,
  },
  isHeadlessCommand: (args) =>
    (hasFlag(args, '-p', '--prompt') || startsWithPrompt(args)) &&
    !hasFlag(args, '-i', '--prompt-interactive'),
  failsSilently: true,
  hooks: qwenHooks,
  probes: { status: qwenStatus },
  setup: qwenSetup,
};

/** A bare word is a prompt too. Further on, it could be a flag's value. */
function startsWithPrompt(args: string[]): boolean {
  const script = args.findIndex((arg) => SCRIPT.test(arg));
  const first = args.slice(script + 1).find((arg) => !hasFlag([arg], '-y', '--yolo')) ?? '';
  return script >= 0 && /^[^-]/.test(first) && !SERVER_COMMANDS.includes(first);
}
