import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

export const findOnPath = (...names: string[]): string | undefined =>
  names
    .flatMap((name) =>
      (process.env.PATH ?? '').split(path.delimiter).map((it) => path.join(it, name)),
    )
    .find((file) => existsSync(file));

/** Runs a program in the foreground, passing on a request to stop. Gives its exit status. */
export async function run(
  program: string,
  words: string[],
  env: NodeJS.ProcessEnv = {},
): Promise<number> {
  const child = spawn(program, words, { stdio: 'inherit', env: { ...process.env, ...env } });
  const stop = (): void => void child.kill('SIGTERM');
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const [status] = await once(child, 'exit');
  process.off('SIGINT', stop).off('SIGTERM', stop);
  return typeof status === 'number' ? status : 1;
}

/** Runs an installed package's command on this Node, and ends this process if it fails. */
export async function runTool(
  packageName: string,
  command: string,
  words: string[],
  env?: NodeJS.ProcessEnv,
): Promise<void> {
  const folder = path.join('node_modules', packageName);
  const { bin }: { bin: string | Record<string, string> } = JSON.parse(
    readFileSync(path.join(folder, 'package.json'), 'utf8'),
  );
  const script = path.join(folder, typeof bin === 'string' ? bin : (bin[command] ?? ''));
  const status = await run(process.execPath, [script, ...words], env);
  if (status !== 0) process.exit(status);
}
