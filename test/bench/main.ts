// `npm run bench [part…]`: prints each figure, beside its target where it has one, as a ratio to a baseline from the same run.

import { Scratch } from '../support/scratch';
import { benchAgents } from './agents';
import { benchClaude } from './claude';
import { benchClosed } from './closed';
import { benchCommands } from './commands';
import { benchEditor } from './editor';
import { benchLoad } from './load';
import { benchParsers } from './parsers';
import { benchReview } from './review';
import { benchSetup } from './setup';

const PARTS = {
  commands: benchCommands,
  closed: benchClosed,
  load: benchLoad,
  parsers: benchParsers,
  setup: benchSetup,
  review: benchReview,
  editor: benchEditor,
  claude: benchClaude,
  agents: benchAgents,
};

/** Run only when they are named. */
const ON_REQUEST = { windows: async (newHome) => (await import('./windows')).benchWindows(newHome) };

async function main(names) {
  const parts = { ...PARTS, ...ON_REQUEST };
  for (const name of names.length > 0 ? names : Object.keys(PARTS)) {
    if (!parts[name]) throw new Error(`The parts are: ${Object.keys(parts).join(', ')}.`);
    const homes = [];
    console.log(`\n${name}`);
    try {
      await parts[name](() => homes[homes.push(new Scratch()) - 1]);
    } finally {
      for (const home of homes) await home.dispose();
    }
  }
}

void main(process.argv.slice(2));
