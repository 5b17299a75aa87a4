#!/usr/bin/env node
import { errorCode, errorMessage } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { isReaction } from '../../pets/reactions';
import { runHook } from './hook';
import { complain } from './output';
import { react } from './react';

/** The plain forms that scripts and agents run all day skip the parser, which takes longer to load than they do to run. */
async function dispatch(args: string[]): Promise<void> {
  const [command, operand] = args;
  // A hook never fails, whatever its flags.
  if (command === 'hook' && operand !== '--help') return runHook(args);
  if (command === 'react' && args.length === 2 && isReaction(operand)) return react(operand, {});
  if (command === 'say' && operand && !args.some((word) => word.startsWith('-')))
    return (await import('./say')).say(args.slice(1), {});
  if (command === 'status' && args.length <= 2 && [undefined, '--json', '--short'].includes(operand))
    return (await import('./status')).showStatus({
      json: operand === '--json',
      short: operand === '--short',
    });
  if (command === 'mcp' && (args.length === 1 || (args.length === 3 && operand === '--pet')))
    return (await import('../../mcp-server/server')).serveMcp(thisMachine(), args[2]);
  return (await import('./program')).runProgram(args);
}

// Exit codes: 0 done; 1 failed, refused or editor unreachable; 2 wrong usage.
dispatch(process.argv.slice(2)).catch((error: unknown) => {
  complain(errorMessage(error));
  process.exitCode = errorCode(error) === 'usage' ? 2 : 1;
});
