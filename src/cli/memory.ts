import { type Command, Option } from 'commander';
import { lazyActions } from './lazy-action.ts';

const KINDS = ['note', 'fact', 'term', 'skill', 'episode', 'log'];
const JOBS = ['tidy', 'embed', 'judge', 'summarise', 'propose'];

const action = lazyActions(async () => ({
  ...(await import('./memory-actions.ts')),
  ...(await import('./memory-files.ts')),
  ...(await import('./memory-import.ts')),
}));

const kindOption = () => new Option('-k, --kind <kind>', 'what sort of memory').choices(KINDS);
const NAMESPACE = ['-n, --namespace <path>', 'a namespace, such as home/network'] as const;

function everyday(memory: Command): void {
  memory
    .command('search')
    .description('search memory, or list the newest')
    .argument('[query...]')
    .addOption(kindOption())
    .addOption(
      new Option('--state <state>', 'look among hidden memories').choices([
        'contested',
        'superseded',
        'archived',
        'quarantined',
        'trashed',
      ]),
    )
    .option(...NAMESPACE)
    .option('--tag <tag>', 'only with this tag')
    .option('--as-of <date>', 'what held then, such as 2026-03-01')
    .option('--after <cursor>', 'the next page')
    .action(action('search'));
  memory
    .command('show')
    .description('print memories with their links and history')
    .argument('<id...>')
    .action(action('show'));
  memory
    .command('replace')
    .description('say that one memory has taken the place of another')
    .argument('<old>')
    .argument('<new>')
    .action(action('replace'));
  memory
    .command('forget')
    .description('put a memory in the trash, for 30 days')
    .argument('<id>')
    .action(action('forget'));
  memory
    .command('restore')
    .description('make a hidden memory current again')
    .argument('<id>')
    .action(action('restore'));
  memory
    .command('quarantine')
    .description('withhold a memory from agents')
    .argument('<id>')
    .action(action('quarantine'));
  memory.command('purge').description('erase memories for good').argument('<id...>').action(action('purge'));
  memory
    .command('review')
    .description('list what awaits review, or settle one item')
    .argument('[item]')
    .option('--accept', 'do what the item proposes')
    .option('--winner <id>', 'keep this one of a pair')
    .option('--dismiss', 'leave things as they are')
    .action(action('review'));
}

function upkeep(memory: Command): void {
  memory
    .command('export')
    .description('write everything as JSON Lines')
    .argument('[file]', 'the default is standard output')
    .action(action('exportAll'));
  memory
    .command('import')
    .description('read Markdown, the export of a chat, or an export of memory')
    .argument('<path>', 'a file, a folder or a zip')
    .option(...NAMESPACE)
    .option('--with-erased', 'also take Markdown files whose notes were erased here')
    .option('--server-only', 'fail if no server is running, and open no data folder')
    .action(action('importFiles'));
  memory
    .command('hook')
    .description("save a client's transcript in the background; reads its hook's JSON on standard input")
    .option(...NAMESPACE)
    .action(action('hook'));
  memory
    .command('mirror')
    .description('write memories to a folder as Markdown')
    .argument('<folder>')
    .action(action('mirrorTo'));
  memory
    .command('jobs')
    .description('show background work, or run or undo some')
    .addOption(new Option('--run <job>', 'run this job now').choices(JOBS))
    .option('--dry-run', 'with --run: only say what it would change')
    .option('--undo <run>', 'take back what a run changed')
    .action(action('jobs'));
  memory
    .command('snapshots')
    .description('list the daily snapshots, or take or restore one')
    .option('--take', 'take one now')
    .option('--restore <name>', 'put the store back as this one has it')
    .action(action('snapshots'));
  const workspace = memory.command('workspace').description("agents' file scopes, in this machine's DATA_DIR");
  workspace.command('list').description('list the enabled scopes').action(action('listScopes'));
  workspace
    .command('enable')
    .description('let agents keep files in a scope')
    .argument('<scope>')
    .option(...NAMESPACE)
    .action(action('enableScope'));
  workspace
    .command('disable')
    .description('close a scope, and keep its files')
    .argument('<scope>')
    .action(action('disableScope'));
}

export function memoryCommands(program: Command): void {
  program
    .command('remember')
    .description('save something to memory')
    .argument('<text...>', 'what to remember, or - to read it from standard input')
    .addOption(kindOption())
    .option(...NAMESPACE)
    .option('--title <title>', "a heading, or a skill's name")
    .option('--tag <tags>', 'labels, with commas between')
    .option('--supersedes <ids>', 'the memories that it replaces, with commas between')
    .option('--expires <date>', 'when to archive it, such as 2027-01-31')
    .option('--pin', 'keep it from fading')
    .action(action('remember'));
  const memory = program.command('memory').description('search, review and look after memory');
  everyday(memory);
  upkeep(memory);
}
