import path from 'node:path';
import { disconnectAll } from '../../agents/setup/flow';
import { errorMessage } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { deleteHistory } from '../history/history-file';
import { deleteReviews } from '../review/stored';
import { isInstalledElsewhere } from './installations';

// The editor runs this some time after an uninstall, without its API. Pets and backups stay, but nobody would prune the turns.
const env = { machine: thisMachine(), bundles: __dirname };
if (!isInstalledElsewhere(env.machine, path.dirname(__dirname)))
  for (const step of [
    disconnectAll(env, [], async () => true),
    deleteHistory(env.machine),
    deleteReviews(env.machine),
  ])
    step.catch((error: unknown) => console.error(errorMessage(error)));
