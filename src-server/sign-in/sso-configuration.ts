import { X509Certificate } from 'node:crypto';
import { invalidField, refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import type { Sso, SsoConfiguration, SsoSettings } from '../../src-shared/sign-in/sso.ts';
import { toOptionalInstant } from '../../src-shared/time/clock.ts';
import type { Principal } from '../access/principal.ts';
import { recordActivity } from '../activity/activity.ts';
import type { OpenContext, OrgContext } from '../http/handler.ts';
import { linkTo } from '../http/links.ts';
import { findPlaced } from '../organisations/terms.ts';
import type { UserCommand } from '../storage/command.ts';
import { countOf } from '../storage/queries.ts';
import { flag, insertRows } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import type { World } from '../world.ts';
import { wardRefusal } from './account.ts';
import { announceToFamily, primaryOf } from './inheritance.ts';
import { unlink } from './sso-identities.ts';
import type { Configuration } from './sso-protocol.ts';

export const PEM_BLOCK = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** It names no host, because a local workspace's address changes at each start. */
export const entityIdOf = (orgId: string): string => `urn:picket:sso:${orgId}`;

/** Each organisation has its own, so that one provider's answer cannot pass for another's. */
export const callbackUrlOf = (context: OpenContext, orgId: string): string =>
  linkTo(context, `/api/v2/sso/${orgId}/callback`);

export const noConfiguration = (): Refusal =>
  refusal('not_found', 'This organisation has no single sign-on.');

export const findConfiguration = (sql: Sql, orgId: string): Promise<Configuration | undefined> =>
  sql.selectFrom('sso_configurations').selectAll().where('org_id', '=', orgId).executeTakeFirst();

export async function requireConfiguration(sql: Sql, orgId: string): Promise<Configuration> {
  const configuration = await findConfiguration(sql, orgId);
  if (!configuration) throw noConfiguration();
  return configuration;
}

/** By its sign-in name, or by an address's domain. It says nothing of who has an account. */
export function lookUpConfiguration(sql: Sql, typed: string): Promise<Configuration> {
  const owner = sql
    .selectFrom('sso_domains')
    .select('org_id')
    .where('domain', '=', typed.slice(typed.lastIndexOf('@') + 1));
  return sql
    .selectFrom('sso_configurations')
    .selectAll()
    .where((it) => it('name', '=', typed).or('org_id', 'in', owner))
    .executeTakeFirstOrThrow(() =>
      refusal(
        'not_found',
        "No single sign-on goes by that. Ask an admin for your organisation's sign-in name.",
      ),
    );
}

export async function readSso(context: OrgContext, sql: Sql): Promise<Sso> {
  const orgId = primaryOf(context.access);
  const row = await findConfiguration(sql, orgId);
  return {
    configuration: row ? await present(sql, row) : null,
    inherited: orgId !== context.orgId,
    requires_sso: (await findPlaced(sql, orgId))?.primary.requires_sso === 1,
    callback_url: callbackUrlOf(context, orgId),
    entity_id: entityIdOf(orgId),
    metadata_url: linkTo(context, `/api/v2/sso/${orgId}/metadata`),
  };
}

async function present(sql: Sql, row: Configuration): Promise<SsoConfiguration> {
  return {
    name: row.name,
    protocol: row.protocol,
    issuer: row.issuer,
    client_id: row.client_id,
    has_client_secret: row.client_secret !== null,
    sign_in_url: row.sign_in_url,
    certificate: row.certificate,
    default_role: row.default_role,
    domains: await domainsOf(sql, row.org_id),
    identities: await countOf(sql.selectFrom('sso_identities').where('org_id', '=', row.org_id)),
    tested_at: toOptionalInstant(row.tested_at),
    revision: row.revision,
  };
}

async function domainsOf(sql: Sql, orgId: string): Promise<string[]> {
  const rows = await sql
    .selectFrom('sso_domains')
    .select('domain')
    .where('org_id', '=', orgId)
    .orderBy('domain')
    .execute();
  return rows.map((row) => row.domain);
}

/** One or more certificates as PEM, or one as the bare Base64 that metadata holds. */
function readCertificates(pasted: string): string {
  try {
    const blocks = pasted.match(PEM_BLOCK) ?? [pasted];
    const bytes = blocks.map((block) =>
      Buffer.from(block.replace(/-----[A-Z ]+-----/g, ''), 'base64'),
    );
    return bytes.map((der) => new X509Certificate(der).toString()).join('');
  } catch {
    throw invalidField(
      'certificate',
      'That is not an X.509 certificate. Paste it as PEM or Base64.',
    );
  }
}

type Connection = Pick<
  Configuration,
  'protocol' | 'issuer' | 'client_id' | 'client_secret' | 'sign_in_url' | 'certificate'
>;

function connectionOf(
  { keyring }: World,
  settings: SsoSettings,
  before?: Configuration,
): Connection {
  const { protocol, issuer } = settings;
  const blank = {
    protocol,
    issuer,
    client_id: null,
    client_secret: null,
    sign_in_url: null,
    certificate: null,
  };
  if (settings.protocol === 'saml') {
    return {
      ...blank,
      sign_in_url: settings.sign_in_url,
      certificate: readCertificates(settings.certificate),
    };
  }
  const { client_id, client_secret: typed } = settings;
  // A stored secret never follows the configuration to another issuer, which would then learn it.
  const kept = before?.issuer === issuer ? before.client_secret : null;
  return {
    ...blank,
    client_id,
    client_secret: typed === undefined ? kept : typed ? keyring.seal(typed) : null,
  };
}

export async function saveConfiguration(
  command: UserCommand,
  { world, actor }: OrgContext,
  { settings, revision }: { settings: SsoSettings; revision: number | null },
): Promise<void> {
  const { sql, orgId } = command;
  const before = await findConfiguration(sql, orgId);
  if (before && revision === null)
    throw refusal('duplicate', 'Only one SSO configuration is allowed.');
  if ((before?.revision ?? null) !== revision) {
    throw refusal('conflict', 'Someone else has changed single sign-on. Look at it again first.');
  }
  const { name, default_role } = settings;
  const namesake = await sql
    .selectFrom('sso_configurations')
    .select('org_id')
    .where('name', '=', name)
    .executeTakeFirst();
  if (namesake && namesake.org_id !== orgId)
    throw invalidField('name', 'That sign-in name is taken.');

  const connection = connectionOf(world, settings, before);
  const changed = Object.entries({ ...connection, name, default_role })
    .filter(([field, value]) => value !== (before ? Reflect.get(before, field) : null))
    .map(([field]) => field);
  const isReconnected = changed.some((field) => field in connection);
  const row = {
    ...connection,
    org_id: orgId,
    name,
    default_role,
    revision: (revision ?? 0) + 1,
    tested_at: isReconnected ? null : (before?.tested_at ?? null),
  };
  await sql
    .insertInto('sso_configurations')
    .values(row)
    .onConflict((conflict) => conflict.column('org_id').doUpdateSet(row))
    .execute();
  if (isReconnected) await sql.deleteFrom('sso_flows').where('org_id', '=', orgId).execute();
  if (changed.includes('protocol') || changed.includes('issuer')) await unlinkAll(command);
  else if (changed.includes('certificate') || changed.includes('client_id'))
    await unlinkAll(command, actor.principal);
  await record(command, before ? 'changed' : 'created', {
    field: changed.join(', '),
    new: connection.issuer,
  });
}

/**
 * Another issuer's subjects are other people, so none stays linked. Whoever names a new certificate
 * can sign for any subject, so with `keptFor` only those stay whom that admin could become anyway.
 */
async function unlinkAll(command: UserCommand, keptFor?: Principal): Promise<void> {
  const { sql, orgId } = command;
  const linked = await sql
    .selectFrom('sso_identities')
    .select('user_id')
    .where('org_id', '=', orgId)
    .execute();
  for (const { user_id } of linked) {
    const stays =
      keptFor && (user_id === keptFor.userId || !(await wardRefusal(command, keptFor, user_id)));
    if (!stays) await unlink(command, orgId, user_id, command.userId);
  }
}

export async function removeConfiguration(command: UserCommand): Promise<void> {
  const { sql, orgId } = command;
  const { issuer } = await requireConfiguration(sql, orgId);
  await unlinkAll(command);
  await restrictLogin(command, false);
  await sql.deleteFrom('sso_configurations').where('org_id', '=', orgId).execute();
  await record(command, 'removed', { old: issuer });
}

export async function restrictLogin(command: UserCommand, isRequired: boolean): Promise<void> {
  const { sql, orgId } = command;
  if (isRequired && (await requireConfiguration(sql, orgId)).tested_at === null) {
    throw refusal('wrong_state', 'Test single sign-on first, or nobody may be able to sign in.');
  }
  const { numUpdatedRows } = await sql
    .updateTable('organisations')
    .set({ requires_sso: flag(isRequired) })
    .where('id', '=', orgId)
    .where('requires_sso', '!=', flag(isRequired))
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return;
  await record(command, 'changed', {
    field: 'requires_sso',
    old: String(!isRequired),
    new: String(isRequired),
  });
  await announceToFamily(command, 'access');
}

export async function approveDomains(command: UserCommand, domains: string[]): Promise<void> {
  const { sql, orgId: org_id } = command;
  await requireConfiguration(sql, org_id);
  const old = await domainsOf(sql, org_id);
  await sql.deleteFrom('sso_domains').where('org_id', '=', org_id).execute();
  const taken = await sql
    .selectFrom('sso_domains')
    .select('domain')
    .where('domain', 'in', ['', ...domains])
    .executeTakeFirst();
  if (taken) throw invalidField('domains', `${taken.domain} is approved for another organisation.`);
  await insertRows(
    sql,
    'sso_domains',
    [...new Set(domains)].map((domain) => ({ domain, org_id })),
  );
  await record(command, 'changed', {
    field: 'domains',
    old: old.join(', '),
    new: domains.join(', '),
  });
}

async function record(
  command: UserCommand,
  action: 'created' | 'changed' | 'removed',
  change: { field?: string; old?: string; new?: string },
): Promise<void> {
  const details = { subject: 'Single sign-on', ...change };
  await recordActivity(command, { subject: ['organisation', command.orgId], action, details });
  await announceToFamily(command, 'organisation');
}
