import path from 'node:path';
import { applyRemovals, findRemovals } from '../agents/setup/disconnect-all';
import { thisMachine } from '../pets/machine';
import { isInstalledElsewhere } from './installations';

// The editor runs this some time after an uninstall, without its API. Pets and backups stay.
const host = { machine: thisMachine(), bundles: __dirname };
if (!isInstalledElsewhere(host.machine, path.dirname(__dirname)))
  void applyRemovals(host, findRemovals(host));
