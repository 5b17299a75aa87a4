import path from 'node:path';
import { applyRemovals, findRemovals } from '../../agents/setup/disconnect-all';
import { thisMachine } from '../../pets/base/machine';
import { isInstalledElsewhere } from './installations';

// The editor runs this some time after an uninstall, without its API. Pets and backups stay.
const env = { machine: thisMachine(), bundles: __dirname };
if (!isInstalledElsewhere(env.machine, path.dirname(__dirname))) void applyRemovals(env, findRemovals(env));
