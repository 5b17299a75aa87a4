import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { printable } from '../../pets/base/plain-text';
import { VERSION } from '../../pets/base/version';
import { isPetId, petIdRule } from '../../pets/pet';
import { REACTIONS } from '../../pets/reactions';
import { completionScript, SHELLS } from './completions';
import { react } from './react';
import { runCommand } from './run';
import { say } from './say';
import { showStatus } from './status';

// A command that scripts do not run all day is imported when it is run, so that `openpets run` does not set it up.

function petId(value: string): string {
  if (!isPetId(value)) throw new InvalidArgumentError(petIdRule());
  return value;
}

/** An id that is invalid or unknown is no error here: the default pet steps in. */
const petOption = (): Option => new Option('--pet <id>', 'use this pet instead of the default');

function addTalking(program: Command): void {
  program
    .command('status')
    .description('show whether the editor is reachable, and what each agent is doing')
    .addOption(petOption())
    .option('--json', 'print JSON (the default when piped)')
    .addOption(new Option('--short', 'print one line of counts, or nothing').conflicts('json'))
    .option('--watch', 'go on, and print a line at each change')
    .action(async (options) =>
      options.watch ? (await import('./watch')).watchStatus(options) : showStatus(options),
    );
  program
    .command('react')
    .description('make the pet react')
    .addArgument(new Argument('<reaction>').choices(REACTIONS))
    .addOption(petOption())
    .action(react);
  program
    .command('say')
    .description('show one short line in the speech bubble')
    .argument('<message...>')
    .addOption(new Option('--reaction <reaction>', 'also react').choices(REACTIONS))
    .addOption(petOption())
    .action(say);
  program
    .command('run')
    .description('run a command as a session of its own, with its progress and result')
    .argument('<command...>')
    .addOption(petOption())
    .passThroughOptions()
    .action(runCommand);
}

function addLookingBack(program: Command): void {
  program
    .command('history')
    .description('list the recent turns of every session, with their waits')
    .option('--json', 'print JSON')
    .addOption(new Option('--clear', 'delete them, and what turn review has stored').conflicts('json'))
    .action(async (options) => (await import('./history')).showHistory(options));
  program
    .command('changes')
    .description("list the files that a session's last turn changed; needs turn review")
    .argument('[session]', 'its name or id (the default is the session that finished last)')
    .option('--json', 'print JSON')
    .action(async (session, options) => (await import('./changes')).showChanges(session, options));
}

function addOwnPets(pets: Command): void {
  pets
    .command('hatch')
    .description('draw a pet of your own and install it; with no seed and no recipe, a random one')
    .option('--seed <text>', 'any text: the same seed gives the same pet')
    .option('--name <name>', "its name, in place of the seed's or the recipe's")
    .option('--recipe <file>', 'a JSON file that says how it looks; a seed fills in what it leaves out')
    // The parser's own help cannot wait for the list of a recipe's values to load.
    .helpOption(false)
    .option('-h, --help', "display help, with a recipe's fields and values")
    .action(async ({ help, ...options }, command: Command) => {
      const { hatchPet, recipeHelp } = await import('./hatch');
      return help ? console.log(`${command.helpInformation()}\n${recipeHelp()}`) : hatchPet(options);
    });
  pets
    .command('name')
    .description('give a pet a name, which shows on stage; with none, take it back')
    .argument('<id>')
    .argument('[name...]')
    .action(async (id, words) => (await import('./pets')).giveName(id, words));
  pets
    .command('export')
    .description('write a pet as a zip that Codex and OpenPets accept')
    .argument('<id>')
    .argument('<zip>')
    .option('--force', 'replace the file if it exists')
    .action(async (id, zip, options) => (await import('./hatch')).exportToZip(id, zip, options));
}

function addPets(program: Command): void {
  const pets = program
    .command('pets')
    .description('list the installed pets')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('./pets')).showPets(options));
  pets
    .command('validate')
    .description('check a pack and say what is wrong with it')
    .argument('<path>')
    .action(async (source) => (await import('./pets')).validatePack(source));
  pets
    .command('default')
    .description('choose the default pet')
    .argument('<id>')
    .action(async (id) => (await import('./pets')).chooseDefault(id));
  pets
    .command('remove')
    .description('remove an installed pet')
    .argument('<id>')
    .action(async (id) => (await import('./pets')).uninstallPet(id));
  addOwnPets(pets);
  program
    .command('install')
    .description('install a pet from a folder, a zip or the catalog')
    .argument('[path-or-catalog-id]')
    .option('--from-zip <path>', 'install this zip')
    .option('--from-folder <path>', 'install this folder')
    .action(async (source, options) => (await import('./pets')).installPet(source, options));
}

function addSetup(program: Command): void {
  const rulesFlags = ['withRules', 'rulesOnly', 'removeRules'];
  const exclusive = (flags: string, description: string): Option => {
    const option = new Option(flags, description);
    return option.conflicts([...rulesFlags, 'only'].filter((name) => name !== option.attributeName()));
  };
  program
    .command('configure')
    .description('connect an agent, or disconnect it')
    .option('--agent <id>', 'the agent; a wrong id lists them all')
    .addOption(new Option('--global', 'for all your projects').conflicts('cwd'))
    .option('--cwd <folder>', 'for this project only (the default is the current folder)')
    .option('--pet <id>', 'give the agent this pet', petId)
    .option('--no-pet', 'go back to the default pet')
    .option('--no-hooks', 'leave out automatic reactions')
    .option('--with-hooks', 'include hooks where they are optional')
    .addOption(exclusive('--with-rules', 'include the project rule'))
    .addOption(exclusive('--rules-only', 'write only the project rule'))
    .addOption(exclusive('--remove-rules', 'remove only the project rule'))
    .option('--allow-tools', "pre-allow the pet's three tools, so that the agent does not ask")
    .option('--only <parts>', 'only these parts, separated by commas')
    .option('--command <path>', "the agent's program, when it is not on PATH")
    .option('--dry-run', 'show the changes and write nothing')
    .option('--force', 'replace an "openpets" entry that is not ours')
    .addOption(new Option('--replace').hideHelp().implies({ force: true }))
    .option('--remove', 'disconnect')
    .addOption(new Option('--all', 'with --remove: every agent, everywhere').conflicts('agent'))
    .option('-y, --yes', 'do not ask')
    .action(async (options) => (await import('./configure')).configure(options));
  program
    .command('doctor')
    .description('check the runtime, the socket and each agent')
    .option('--cwd <folder>', 'the project to check')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('./doctor')).doctor(options));
  program
    .command('editor')
    .description('manage the editor extension')
    .command('install')
    .description('install the extension in VS Code, Cursor or code-server')
    .option('--editor <command>', "the editor's command")
    .action(async (options) => (await import('./editor')).installInEditor(options));
}

/** The parser's errors quote the argument that is wrong. */
function withPrintableArguments(message: string, args: string[]): string {
  return args
    .flatMap((arg) => [arg, arg.slice(arg.indexOf('=') + 1)])
    .reduce((text, arg) => text.replaceAll(`'${arg}'`, () => `'${printable(arg)}'`), message);
}

export function createProgram(args: string[] = []): Command {
  const program = new Command('openpets')
    .description('Talk to the OpenPets pet in your editor, and connect agents to it.')
    .version(VERSION, '-v, --version')
    .enablePositionalOptions()
    .showSuggestionAfterError()
    .configureOutput({ outputError: (message, write) => write(withPrintableArguments(message, args)) })
    .exitOverride();
  addTalking(program);
  addLookingBack(program);
  addPets(program);
  addSetup(program);
  program
    .command('mcp')
    .description('run the MCP server on stdio')
    .addOption(petOption())
    .action(async ({ pet }: { pet?: string }) => (await import('./mcp')).runMcp(pet));
  program
    .command('hook')
    .description("pass an agent's hook payload from stdin to the editor; always exits 0")
    .option('--openpets-managed', 'marks the entry as ours')
    .option('--agent <id>', 'whose payload it is')
    .option('--event <name>', 'for payloads that do not name their event')
    .option('--project-local', "from a project's own setup")
    .option('--may-wait', 'on Windows, there is time to learn which process sent it')
    .addOption(petOption());
  program
    .command('completions')
    .description('print a completion script for your shell')
    .addArgument(new Argument('<shell>').choices(SHELLS))
    .action((shell) => console.log(completionScript(program, shell)));
  return program;
}

export async function runProgram(args: string[]): Promise<void> {
  process.stdout.on('error', () => process.exit());
  try {
    await createProgram(args).parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}
