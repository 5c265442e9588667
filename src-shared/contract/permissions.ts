import type { ModuleKey } from '../events/modules.ts';

/** The unit that rights are granted in: an item of the navigation. */
export type MenuKey =
  | 'incidents'
  | 'events'
  | 'imports'
  | 'assets'
  | 'rules'
  | 'reports'
  | 'members'
  | 'jobs'
  | ModuleKey;

export interface MenuPermission {
  kind: 'read' | 'write';
  menu: MenuKey;
}

export const read = (menu: MenuKey): MenuPermission => ({ kind: 'read', menu });
export const write = (menu: MenuKey): MenuPermission => ({ kind: 'write', menu });

/** Needs no token. */
export const anyone = { kind: 'anyone' } as const;
/** Needs the set-up secret, which only whoever started the server has. */
export const launcher = { kind: 'launcher' } as const;
/** Needs a token, and concerns no one organisation. */
export const signedIn = { kind: 'signed-in' } as const;
/** Needs a token of the staff who run the server. */
export const provider = { kind: 'provider' } as const;

export type Permission =
  MenuPermission | typeof anyone | typeof launcher | typeof signedIn | typeof provider;
