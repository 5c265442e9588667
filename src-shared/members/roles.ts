import { z } from 'zod';
import type { MenuPermission } from '../contract/permissions.ts';

export const RoleName = z.enum(['owner', 'admin', 'org-user', 'audit']);
export type RoleName = z.output<typeof RoleName>;

export const ROLES: Record<RoleName, { description: string; writes: boolean }> = {
  owner: { description: 'Owns the organisation', writes: true },
  admin: { description: 'Manages the organisation', writes: true },
  'org-user': { description: 'Analyst', writes: true },
  audit: { description: 'Reads everything and changes nothing', writes: false },
};

export const roleAllows = (role: RoleName, permission: MenuPermission): boolean =>
  permission.kind === 'read' || ROLES[role].writes;
