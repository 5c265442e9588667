import { createApi } from '../../src-shared/client/api.ts';
import { WorkspaceSetUp } from '../../src-shared/workspace/calls.ts';
import { print, UsageError } from './output.ts';
import { placeOf, type PlaceOptions, withWorkspace } from './place.ts';

export async function init(options: PlaceOptions & { org: string; email: string }): Promise<void> {
  const password = process.env.PICKET_PASSWORD ?? (await askForPassword());
  const setUp = WorkspaceSetUp.safeParse({
    organisation: options.org,
    email: options.email,
    password,
  });
  if (!setUp.success)
    throw new UsageError(setUp.error.issues.map(({ message }) => `${message}.`).join(' '));
  const body = { ...setUp.data, issue_api_token: true };
  const made = await withWorkspace(placeOf(options), 'setup_secret', (send) =>
    createApi(send)('setUpWorkspace', { body }),
  );
  await print(JSON.stringify(made));
}

async function askForPassword(): Promise<string> {
  if (!process.stdin.isTTY) throw new UsageError('Set PICKET_PASSWORD, or run this in a terminal.');
  const { default: prompt } = await import('@inquirer/password');
  const ask = (message: string): Promise<string> =>
    prompt({ message }, { output: process.stderr }).catch(() => {
      throw new UsageError('No password was given.');
    });
  const password = await ask("The owner's password:");
  if (password === (await ask('Once more:'))) return password;
  throw new UsageError("Password & confirm password don't match.");
}
