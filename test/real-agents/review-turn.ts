import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { git } from '../support/git';
import { sleep } from '../support/scratch';

/** A turn that edits a repository with uncommitted work in it, by tool and by shell. */

export const IGNORED_SECRET = 'CANARY_ignored_9d1e';

const GUIDE = 'How\nto\nrun\nthe\nshop\n';
const SHELL_EDITS = [
  'echo its >> notes.txt',
  'echo made > made.txt',
  'rm old.txt',
  'mv guide.txt docs/guide.txt',
  'echo more >> .env',
].join(' && ');

/** By path, in the order of the review. */
export const TURN_CHANGES = {
  'docs/guide.txt': { status: 'renamed', added: 0, removed: 0, sides: [GUIDE, GUIDE] },
  'made.txt': { status: 'added', added: 1, removed: 0, sides: ['', 'made\n'] },
  'notes.txt': { status: 'modified', added: 1, removed: 0, sides: ['first\nmine\n', 'first\nmine\nits\n'] },
  'old.txt': { status: 'deleted', added: 0, removed: 1, sides: ['old\n', ''] },
  'sum.js': {
    status: 'modified',
    added: 1,
    removed: 1,
    sides: ['module.exports = (a, b) => a - b;\n', 'module.exports = (a, b) => a + b;\n'],
  },
};

/** Call it before `configure`: it also lets Claude run the turn's command. */
export function makeDirtyRepository(lab) {
  const { scratch } = lab;
  const write = (files) => {
    for (const [name, text] of Object.entries(files)) scratch.write(path.join(scratch.project, name), text);
  };
  write({
    '.gitignore': '.env\n',
    'notes.txt': 'first\n',
    'old.txt': 'old\n',
    'guide.txt': GUIDE,
    'mine.txt': 'a\n',
  });
  git(scratch, scratch.project, 'add', '--all');
  git(scratch, scratch.project, 'commit', '--message', 'Start');
  write({
    'notes.txt': 'first\nmine\n',
    'mine.txt': 'b\n',
    'draft.txt': 'draft\n',
    '.env': `${IGNORED_SECRET}\n`,
  });
  mkdirSync(path.join(scratch.project, 'docs'));
  if (lab.agent.id === 'claude')
    lab.editJson('.claude/settings.json', ({ permissions }) => permissions.allow.push('Bash'));
}

/** Gives its prompt. The model answers once `thinking` has resolved; a real one takes a second or more. */
export function editingTurn({ agent, model, sum }, thinking = () => sleep(1500)) {
  const [first, ...rest] = [...agent.edit(sum), agent.shell(SHELL_EDITS)];
  return model.script(() => thinking().then(() => first), ...rest);
}
