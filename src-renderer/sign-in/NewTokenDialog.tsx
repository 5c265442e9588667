import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { allows, readableModules } from '../../src-shared/access/rights.ts';
import { type MenuKey, read } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { isModuleKey, MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { NewApiToken, TokenRights } from '../../src-shared/sign-in/api-tokens.ts';
import { apiFor } from '../data/calls.ts';
import { Copyable } from '../forms/Copyable.tsx';
import { SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { DialogForm } from '../forms/FormDialog.tsx';
import { useOrganisation } from '../session/current.ts';

const OFFERED: [MenuKey, string][] = [
  ['incidents', 'Incidents'],
  ['events', 'Events'],
  ['imports', 'Imports'],
  ['assets', 'Assets'],
  ['scans', 'Scans'],
  ['vendors', 'Vendors and peers'],
  ['takedowns', 'Takedowns'],
  ['purchases', 'Purchases'],
  ['intel', 'Threat intelligence'],
  ['rules', 'Alert rules'],
  ['nexus', 'Nexus'],
  ['dashboards', 'Dashboards'],
  ['reports', 'Reports'],
  ['members', 'Members'],
  ['organisation', 'Organisation'],
  ['activity', 'User activity'],
];

const LEVELS = [
  { value: '', label: 'No access' },
  { value: 'read', label: 'Read' },
  { value: 'write', label: 'Read and write' },
];

const LIVES = [
  ...[7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${days} days` })),
  { value: '', label: 'Never' },
];

export function describeRights(rights: Record<string, string> | null): string {
  if (!rights) return 'All of your rights';
  const nameOf = (key: string): string =>
    isModuleKey(key) ? MODULE_NAMES[key] : (OFFERED.find(([it]) => it === key)?.[1] ?? key);
  const held = Object.entries(rights).filter(([key]) => key !== 'jobs');
  return (['write', 'read'] as const)
    .map(
      (level) =>
        [level, held.filter(([, it]) => it === level).map(([key]) => nameOf(key))] as const,
    )
    .filter(([, names]) => names.length > 0)
    .map(([level, names]) => `${level === 'write' ? 'Writes' : 'Reads'} ${names.join(', ')}`)
    .join('. ');
}

const Typed = z.object({
  name: NewApiToken.shape.name,
  days: z.string(),
  module: z.string(),
  levels: z.record(z.string(), z.string().optional()),
});

export function NewTokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { org_id, organization, rights: held } = useOrganisation();
  const [token, setToken] = useState<string>();
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: { name: '', days: '90', module: '', levels: {} },
  });
  const modules = readableModules(held).map((value) => ({ value, label: MODULE_NAMES[value] }));

  async function create({ name, days, module, levels }: z.output<typeof Typed>): Promise<void> {
    const rights = TokenRights.parse(
      Object.fromEntries(Object.entries(levels).filter(([, it]) => it)),
    );
    if (Object.keys(rights).length === 0)
      throw refusal('invalid', 'Give the token at least one right.');
    const writes = Object.values(rights).includes('write');
    if (isModuleKey(module)) rights[module] = writes && held[module] === 'write' ? 'write' : 'read';
    // Imports and reports run as jobs, which a script has to follow.
    if (rights.imports || rights.reports) rights.jobs = 'read';
    const body = { name, org: org_id, rights, expires_in_days: days ? Number(days) : null };
    setToken((await apiFor(undefined)('createApiToken', { body })).token);
  }

  return (
    <Dialog
      isOpen
      title={`New API token for ${organization.name}`}
      canOutsideClickClose={false}
      onClose={onClose}
    >
      {token ? (
        <>
          <DialogBody>
            <p>Copy it now. Picket keeps only its hash, and cannot show it again.</p>
            <Copyable value={token} what="the token" />
          </DialogBody>
          <DialogFooter actions={<Button intent="primary" text="Done" onClick={onClose} />} />
        </>
      ) : (
        <DialogForm form={form} onSubmit={create} action="Create token" onClose={onClose}>
          <Field name="name" label="Name" placeholder="Nightly scanner import" autoFocus />
          <div className="token-rights">
            {OFFERED.filter(([key]) => allows(held, read(key))).map(([key, label]) => (
              <SelectField
                key={key}
                name={`levels.${key}`}
                label={label}
                choices={LEVELS.slice(0, held[key] === 'write' ? 3 : 2)}
              />
            ))}
          </div>
          <div className="side-by-side">
            <SelectField
              name="module"
              label="Modules"
              choices={[{ value: '', label: 'All of yours' }, ...modules]}
            />
            <SelectField name="days" label="Expires" choices={LIVES} />
          </div>
        </DialogForm>
      )}
    </Dialog>
  );
}
