/** The commands and flags of `picket`. */
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { Magnitude } from '../../src-shared/events/magnitude.ts';
import { ModuleKey } from '../../src-shared/events/modules.ts';
import { ALERT_SCORE } from '../../src-shared/lookalikes/match.ts';
import { DateOrder } from '../../src-shared/imports/import.ts';
import { VERSION } from '../process/package.ts';
import { describeFailure, EXIT, say, UsageError } from './output.ts';

function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function seconds(text: string): number {
  if (/^\d{1,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of seconds, from 0 to 999.');
}

/** An unset shell variable must not fall back to the desktop app's workspace. */
function notEmpty(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('It is empty.');
}

const another = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function urlOf(scheme: RegExp, example: string): (text: string) => string {
  return (text) => {
    if (scheme.test(URL.parse(text)?.protocol ?? '')) return text;
    // The text is left out of the message, because it may hold a password.
    throw new UsageError(`That address is not a URL like ${example}`);
  };
}

const program = new Command('picket')
  .description('A workstation for analysts who watch threats outside their organisation.')
  .version(VERSION)
  .exitOverride()
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Run picket --help for the usage.')
  .hook('preAction', (_, command) => {
    const { data, database } = program.opts();
    if (data && database && command.name() !== 'migrate')
      throw new UsageError('--data cannot be used with --database.');
  })
  .option('--data <dir>', "a local workspace (default: the desktop app's)", notEmpty)
  .option(
    '--database <url>',
    'a PostgreSQL workspace',
    urlOf(/^postgres(ql)?:$/, 'postgres://user@host/picket'),
  );

program
  .command('init')
  .description(
    'make a workspace and its owner; the password comes from PICKET_PASSWORD or a prompt',
  )
  .requiredOption('--org <name>', "the organisation's name")
  .requiredOption('--email <address>', "the owner's e-mail address")
  .action(async (_, command: Command) =>
    (await import('./init.ts')).init(command.optsWithGlobals()),
  );

program
  .command('serve')
  .description('serve the API and the browser app')
  .option('--port <number>', 'the port; 0 picks a free one', port, 7425)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option(
    '--public-url <url>',
    'the address that other machines use',
    urlOf(/^https?:$/, 'https://picket.example'),
  )
  .option('--tls-cert <file>', 'serve HTTPS with this PEM certificate chain', notEmpty)
  .option('--tls-key <file>', "the certificate's private key", notEmpty)
  .option('--trust-proxy <addresses>', 'the reverse proxies that end TLS, with commas', notEmpty)
  .option('--no-jobs', 'leave imports, reports and mail to picket worker')
  .option(
    '--drain-seconds <number>',
    'when stopped, serve on for this long while not ready',
    seconds,
  )
  .addOption(new Option('--supervised', 'report to the process that started this one').hideHelp())
  .action(async (_, command: Command) =>
    (await import('./serve.ts')).serve(command.optsWithGlobals()),
  );

program
  .command('worker')
  .description("run a team server's jobs; needs --database")
  .option('--port <number>', 'serve health checks and metrics here; 0 picks a free port', port)
  .option('--host <address>', 'the address to serve them on', '127.0.0.1')
  .action(async (_, command: Command) =>
    (await import('./worker.ts')).work(command.optsWithGlobals()),
  );

program
  .command('reset-password')
  .description('set a new password, which comes from PICKET_PASSWORD or a prompt')
  .option('--email <address>', "whose (default: the workspace's owner)", notEmpty)
  .option('--reset-2fa', 'also remove their second factor')
  .action(async (options: { reset2fa?: true }, command: Command) =>
    (await import('./reset-password.ts')).resetPassword({
      ...command.optsWithGlobals(),
      remove2fa: options.reset2fa,
    }),
  );

program
  .command('replace-lost-key')
  .description('give a team server a new data key; what the lost one sealed must be entered again')
  .action(async (_, command: Command) =>
    (await import('./replace-key.ts')).replaceLostKey(command.optsWithGlobals()),
  );

program
  .command('backup')
  .description('write an encrypted backup; the passphrase comes from PICKET_PASSPHRASE or a prompt')
  .argument('<file>')
  .action(async (file: string, _, command: Command) =>
    (await import('./backup.ts')).backup(file, command.optsWithGlobals()),
  );

program
  .command('restore')
  .description('restore a backup, into a local workspace or an empty database')
  .argument('<file>')
  .option('--replace', 'put aside the local workspace that is there')
  .action(async (file: string, _, command: Command) =>
    (await import('./backup.ts')).restore(file, command.optsWithGlobals()),
  );

program
  .command('migrate')
  .description('move the local workspace to the team server at --database or --server')
  .option('--server <url>', "a provider admin's token comes from PICKET_TOKEN", notEmpty)
  .option('--undo', 'let a local workspace that has moved work again')
  .action(async (_, command: Command) =>
    (await import('./migrate.ts')).migrate(command.optsWithGlobals()),
  );

program
  .command('import')
  .description('import scanner reports and tables, and wait until the rules have run')
  .argument('<file...>')
  .option('--json', 'print the counts as JSON')
  .option('--dry-run', 'print each record as it was understood, and store nothing')
  .option('--org <name>', "the organisation's name or id, where there are several")
  .addOption(
    new Option('--server <url>', 'a team server; the token comes from PICKET_TOKEN').argParser(
      notEmpty,
    ),
  )
  .addOption(
    new Option('--date-order <order>', 'how to read 03/04/2026').choices(DateOrder.options),
  )
  .addOption(
    new Option('--module <key>', 'for rows that name no module').choices(ModuleKey.options),
  )
  .option('--title <text>', 'for rows that have no title', notEmpty)
  .addOption(new Option('--magnitude <word>', 'for rows that have none').choices(Magnitude.options))
  .option('--map <header=field>', "read a table's column as a field; repeatable", another)
  .addOption(
    new Option('--mapping <name>', 'a saved mapping to use, although the headers differ').conflicts(
      'dryRun',
    ),
  )
  .option('--source <name>', 'where the files came from (default: their format)', notEmpty)
  .action(async (files: string[], options: { dryRun?: true }, command: Command) => {
    const run = options.dryRun
      ? (await import('./dry-run.ts')).dryRun
      : (await import('./import.ts')).importFiles;
    process.exitCode = await run(files, command.optsWithGlobals());
  });

program
  .command('check')
  .description('run the attack-surface checks once, on a host that is yours to check')
  .argument('<host[:port]>', 'with a port, only that service is checked')
  .option('--json', 'print a JSON line for each finding')
  .option(
    '--allow <cidr>',
    'a private range that may be reached; can be repeated',
    (range: string, earlier: string[] | undefined) => [...(earlier ?? []), range],
  )
  .option('--passive', 'only DNS, the certificate and one page visit')
  .option('--ca <file>', 'also trust the certificate authorities in this PEM file', notEmpty)
  .option('--timeout <seconds>', 'how long one exchange may take (default: 10)', seconds)
  .action(async (host: string, _, command: Command) => {
    process.exitCode = await (await import('./check.ts')).check(host, command.optsWithGlobals());
  });

function score(text: string): number {
  if (/^\d{1,3}$/.test(text) && Number(text) <= 100) return Number(text);
  throw new InvalidArgumentError('It must be a score from 0 to 100.');
}

program
  .command('lookalikes')
  .description('print, as CSV, the hosts that imitate a brand; it contacts none of them')
  .argument('<hosts>', 'a file with a host or URL a line, or - for standard input')
  .requiredOption('--brands <file>', 'a JSON list of {name, keywords, official_domains}', notEmpty)
  .option('--threshold <score>', `the least score to print (default: ${ALERT_SCORE})`, score)
  .action(async (hosts: string, _, command: Command) => {
    const { lookalikes } = await import('./lookalikes.ts');
    process.exitCode = await lookalikes(hosts, command.optsWithGlobals());
  });

/** Does what the process's arguments say, and sets its exit status. */
export async function runProgram(): Promise<void> {
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    } else {
      say(`picket: ${describeFailure(error)}`);
      process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failed;
    }
  }
}
