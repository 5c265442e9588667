import { z } from 'zod';
import { defineCall, Done } from '../contract/call.ts';
import { providerAdmin, signedIn } from '../contract/permissions.ts';
import { NewPortalEntry, PortalChanges, PortalEntry, PortalKey } from './entry.ts';

const ByKey = z.object({ menu_key: PortalKey });

export const portalCalls = {
  getPortal: defineCall({
    summary: 'The applications, modules and menus that make up the navigation',
    method: 'GET',
    path: '/api/v2/portal',
    permission: signedIn,
    reply: z.object({ entries: z.array(PortalEntry) }),
  }),
  addPortalEntry: defineCall({
    summary: 'Add an application, a module, or a menu of events',
    method: 'POST',
    path: '/api/v2/portal/entries',
    permission: providerAdmin,
    body: NewPortalEntry,
    reply: PortalEntry,
  }),
  editPortalEntry: defineCall({
    summary: 'Change an entry; 409 if that field changed since `revision`',
    method: 'PATCH',
    path: '/api/v2/portal/entries/{menu_key}',
    permission: providerAdmin,
    params: ByKey,
    body: PortalChanges.extend({ revision: z.int().min(0) }),
    reply: PortalEntry,
  }),
  removePortalEntry: defineCall({
    summary: 'Remove an added entry, or restore a built-in one to its defaults',
    method: 'DELETE',
    path: '/api/v2/portal/entries/{menu_key}',
    permission: providerAdmin,
    params: ByKey,
    reply: Done,
  }),
};
