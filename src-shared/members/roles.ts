import { z } from 'zod';
import type { Right } from '../access/rights.ts';
import type { MenuKey } from '../contract/permissions.ts';

/** From the strongest down. */
export const RoleName = z.enum(['owner', 'admin', 'org-user', 'audit']);
export type RoleName = z.output<typeof RoleName>;

interface RoleDefinition {
  label: string;
  description: string;
  /** The most that the role can have of any key, and the exceptions. */
  usually: Right;
  except?: Partial<Record<MenuKey, Right>>;
}

export const ROLES: Record<RoleName, RoleDefinition> = {
  owner: { label: 'Owner', description: 'Owns the organisation', usually: 'write' },
  admin: { label: 'Admin', description: 'Manages the organisation', usually: 'write' },
  'org-user': {
    label: 'Analyst',
    description: 'Imports, triages and reports',
    usually: 'write',
    except: { members: 'read', organisation: 'read', activity: 'none' },
  },
  audit: { label: 'Auditor', description: 'Reads and changes nothing', usually: 'read' },
};

/** Admins set the permissions, so none that their own organisation sets can bind them. */
export const administers = (role: RoleName): boolean => role === 'owner' || role === 'admin';

export const ProviderRole = z.enum(['admin', 'analyst', 'auditor']);
export type ProviderRole = z.output<typeof ProviderRole>;

/** `actsAs` is the role that it gives inside every organisation. */
export const PROVIDER_ROLES: Record<ProviderRole, { label: string; actsAs: RoleName }> = {
  admin: { label: 'Provider admin', actsAs: 'admin' },
  analyst: { label: 'Provider analyst', actsAs: 'org-user' },
  auditor: { label: 'Provider auditor', actsAs: 'audit' },
};
