import { type Command, Option } from 'commander';
import { lazyActions } from './lazy-action.ts';

const action = lazyActions(() => import('./catalog-actions.ts'));

function profileCommands(profile: Command): void {
  profile
    .command('add')
    .description("allow calls to a source's operations")
    .argument('<name>')
    .argument('<base-url>', "what goes before an operation's path, such as http://nas:2283/api")
    .option('--source <name>', "the default is the profile's own name")
    .option('--methods <list>', 'with commas between', 'GET,HEAD')
    .option('--operations <list>', 'only these operation ids or signatures, with commas between')
    .option('--auth <way>', 'bearer, basic, header:NAME or query:NAME')
    .option('--secret-env <variable>', "the server's variable that holds the secret")
    .option('--secret-file <path>', 'the file that holds it')
    .option('--for-indexing', 'also send its header when fetching the description')
    .option('--replace', 'replace the profile that has this name')
    .action(action('addProfile'));
  profile.command('list').description('list the profiles').action(action('listProfiles'));
  profile
    .command('remove')
    .description('end the calls through a profile')
    .argument('<name>')
    .action(action('removeProfile'));
}

export function catalogCommands(program: Command): void {
  const catalog = program.command('catalog').description('index and search APIs and libraries');
  catalog
    .command('add')
    .description('index an API description or a library')
    .argument('<name>', 'what to call it, such as immich')
    .argument('<from>', 'a file, a package folder, an address, a host to search, or - for standard input')
    .option('--discover', 'look for the description under that address')
    .option('--directory', '<from> is an entry of the API directory, such as example.org:billing')
    .option('--replace', 'replace another source that has this name')
    .action(action('add'));
  catalog.command('list').description('list what is indexed').action(action('list'));
  catalog
    .command('search')
    .description('find the callables that do a task')
    .argument('<task...>')
    .option('-s, --source <name>', 'only from this source')
    .addOption(new Option('--kind <kind>', 'only of this kind').choices(['http', 'graphql', 'symbol']))
    .option('--method <method>', 'only with this HTTP method')
    .option('--language <language>', 'only in this language')
    .option('--auth <scheme>', 'only with this scheme, or none')
    .option('--after <cursor>', 'the next page')
    .action(action('search'));
  catalog
    .command('show')
    .description("print a callable's inputs and outputs")
    .argument('<id...>')
    .option('--template', 'print a request with sample values')
    .option('--curl', 'print it as a command, which reads SERVER and API_KEY')
    .action(action('show'));
  catalog.command('refresh').description('read a source again now').argument('<name>').action(action('refresh'));
  catalog.command('remove').description('remove a source').argument('<name>').action(action('remove'));
  profileCommands(catalog.command('profile').description("what agents may call, in this machine's DATA_DIR"));
}
