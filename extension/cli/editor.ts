import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { userEnvironment } from '../../agents/launcher/user-environment';
import { PetError } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { printable } from '../../pets/base/plain-text';
import { findProgram, startProgram } from '../../pets/base/programs';
import { print } from './output';
import { canAsk, pick } from './prompts';

const EDITORS = ['code', 'cursor', 'code-insiders', 'codium', 'windsurf', 'code-server'];

export async function installInEditor({ editor }: { editor?: string }): Promise<void> {
  const vsix = path.join(__dirname, '..', 'openpets.vsix');
  if (!existsSync(vsix)) {
    throw new PetError(
      'no_vsix',
      'This copy of the command has no extension inside. Use the npm package, or run "npm run package" in a checkout.',
    );
  }
  const program = await chooseEditor(editor);
  const installer = startProgram([program, '--install-extension', vsix, '--force'], {
    stdio: 'inherit',
    env: userEnvironment(process.env),
  });
  const [status] = await once(installer, 'exit');
  if (status !== 0)
    throw new PetError(
      'install_failed',
      `${printable(program)} could not install the extension. It needs VS Code 1.101 or later.`,
    );
  print('Installed. Reload the editor, then run "OpenPets: Connect All Found".');
}

async function chooseEditor(given: string | undefined): Promise<string> {
  const names = given === undefined ? EDITORS : [/^\.\.?[\\/]/.test(given) ? path.resolve(given) : given];
  const found = names.flatMap((name) => findProgram(thisMachine(), name) ?? []);
  const [first] = found;
  if (!first)
    throw new PetError(
      'no_editor',
      `No editor was found (tried ${printable(names.join(', '))}). Give its command with --editor.`,
    );
  return found.length > 1 && canAsk()
    ? pick(
        'Which editor?',
        found.map((value) => ({ label: value, value })),
      )
    : first;
}
