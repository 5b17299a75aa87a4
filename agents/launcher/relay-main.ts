import { relayHook } from './relay';

relayHook(process.argv.slice(2));
