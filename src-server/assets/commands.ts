import { isIP } from 'node:net';
import { getDomain } from 'tldts';
import { type Asset, ASSET_KIND_NAMES } from '../../src-shared/assets/asset.ts';
import type { NewAsset } from '../../src-shared/assets/calls.ts';
import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import { recordActivity } from '../activity/activity.ts';
import { isPublicAddress, parseTarget } from '../hosts/host.ts';
import { requireRoom } from '../organisations/quotas.ts';
import type { Command } from '../storage/command.ts';
import { newId } from '../storage/rows.ts';
import { matchPastEvents } from './matching.ts';
import { getAsset } from './queries.ts';

export async function addAsset(command: Command, request: NewAsset): Promise<Asset> {
  const { kind, value } = identify(request.value);
  if (request.kind && request.kind !== kind) {
    throw invalidField('kind', `${value} is of the kind "${ASSET_KIND_NAMES[kind]}".`);
  }
  const asset = await command.sql
    .insertInto('assets')
    .values({ id: newId(), org_id: command.orgId, kind, value, created_at: command.now })
    .onConflict((on) => on.doNothing())
    .returningAll()
    .executeTakeFirstOrThrow(() => refusal('duplicate', `${value} is already an asset.`));
  await requireRoom(command, 'asset', 0);
  await matchPastEvents(command, asset);
  await recordChange(command, asset, 'created');
  return getAsset(command, asset.id);
}

export async function removeAsset(command: Command, id: string): Promise<void> {
  const asset = await command.sql
    .deleteFrom('assets')
    .where('id', '=', id)
    .where('org_id', '=', command.orgId)
    .returningAll()
    .executeTakeFirstOrThrow(() => notFound('Asset'));
  await recordChange(command, asset, 'removed');
}

async function recordChange(
  command: Command,
  { id, kind, value }: Pick<Asset, 'id' | 'kind' | 'value'>,
  action: 'created' | 'removed',
): Promise<void> {
  const details = { field: kind, [action === 'created' ? 'new' : 'old']: value };
  await recordActivity(command, { subject: ['asset', id], action, details });
  command.announce('assets', id);
  command.announce('events', null);
  command.announce('incidents', null);
}

function identify(typed: string): Pick<Asset, 'kind' | 'value'> {
  const value = parseTarget(typed)?.host.replace(/^\*\./, '') ?? '';
  if (
    isIP(value) === 6 ||
    (!value && /^[\d./]+$/.test(typed)) ||
    (isIP(value) && /\/\d+$/.test(typed))
  ) {
    throw invalidField('value', 'Enter valid IPv4 addresses, one at a time.');
  }
  if (isIP(value)) {
    if (isPublicAddress(value)) return { kind: 'ip', value };
    throw invalidField('value', 'This IP is within a reserved range, and cannot be an asset.');
  }
  const domain = getDomain(value, { allowPrivateDomains: true });
  if (domain) return { kind: domain === value ? 'domain' : 'subdomain', value };
  throw invalidField(
    'value',
    'Enter a domain such as acme.example, a subdomain or an IPv4 address.',
  );
}
