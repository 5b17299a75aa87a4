#!/usr/bin/env node
import { ARGUMENTS_FLAG, ARGUMENTS_VARIABLE } from '../../agents/launcher/user-environment';
import { errorCode, errorMessage, PetError } from '../../pets/base/errors';
import { parseJson } from '../../pets/base/json';
import { isReaction } from '../../pets/reactions';
import { runHook } from './hook';
import { complain } from './output';
import { react } from './react';

/** The plain forms that scripts and agents run all day skip the parser, which takes longer to load than they do to run. */
async function dispatch(): Promise<void> {
  const args = givenArguments();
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
    return (await import('./mcp')).runMcp(args[2]);
  return (await import('./program')).runProgram(args);
}

function givenArguments(): string[] {
  const args = process.argv.slice(2);
  if (args[0] !== ARGUMENTS_FLAG) return args;
  const given = parseJson(process.env[ARGUMENTS_VARIABLE] ?? '');
  delete process.env[ARGUMENTS_VARIABLE];
  if (Array.isArray(given)) return given.map(String);
  throw new PetError(
    'usage',
    'The arguments are too long to pass through cmd. Keep them under 8,000 characters.',
  );
}

// Exit codes: 0 done; 1 failed, refused or editor unreachable; 2 wrong usage.
dispatch().catch((error: unknown) => {
  complain(errorMessage(error));
  process.exitCode = errorCode(error) === 'usage' ? 2 : 1;
});
