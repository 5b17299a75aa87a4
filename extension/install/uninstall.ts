import path from 'node:path';
import { disconnectAll } from '../../agents/setup/flow';
import { errorMessage } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { isInstalledElsewhere } from './installations';

// The editor runs this some time after an uninstall, without its API. Pets and backups stay.
const env = { machine: thisMachine(), bundles: __dirname };
if (!isInstalledElsewhere(env.machine, path.dirname(__dirname)))
  disconnectAll(env, [], async () => true).catch((error: unknown) => console.error(errorMessage(error)));
