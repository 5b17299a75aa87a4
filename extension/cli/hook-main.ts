import { runHook } from './hook';

runHook(process.argv.slice(2));
