#!/usr/bin/env node
import { relayHook } from '../../agents/launcher/relay';
import { runProgram } from './program';

// Only the launcher needed this; a command that we start must not turn Electron apps into Node.
delete process.env.ELECTRON_RUN_AS_NODE;

const args = process.argv.slice(2);
// A hook never fails, whatever its flags, so it bypasses the parser.
if (args[0] === 'hook' && args[1] !== '--help') relayHook(args);
else void runProgram(args);
