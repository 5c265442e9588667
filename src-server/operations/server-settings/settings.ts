import { WHOLE_SERVER } from '../../../src-shared/changes/calls.ts';
import type { ServerSettings } from '../../../src-shared/operations/server-settings.ts';
import { toInstant } from '../../../src-shared/time/clock.ts';
import { type NewActivity, recordActivity } from '../../activity/activity.ts';
import { releaseHeld } from '../../alerts/log.ts';
import { validityOf } from '../../outbound/validity.ts';
import type { Command } from '../../storage/command.ts';
import { readJson, Texts } from '../../storage/rows.ts';
import type { Sql } from '../../storage/store.ts';
import { readWorkspace } from '../../workspace/settings.ts';
import { commonName, readAuthorities } from './authorities.ts';
import { readMailServer } from './mail.ts';

export async function readServerSettings(sql: Sql): Promise<ServerSettings> {
  const workspace = await readWorkspace(sql);
  const mail = await readMailServer(sql);
  const pem = workspace.certificate_authorities ?? '';
  return {
    mail: mail
      ? {
          host: mail.host,
          port: mail.port,
          security: mail.security,
          username: mail.username ?? '',
          has_password: mail.sealed_password !== null,
          from_address: mail.from_address,
          from_name: mail.from_name,
        }
      : null,
    internet_access: workspace.internet_access === 1,
    allowed_ranges: readJson(Texts, workspace.allowed_ranges),
    proxy: {
      url: workspace.proxy_url ?? '',
      username: workspace.proxy_username ?? '',
      has_password: workspace.sealed_proxy_password !== null,
      skips_allowed_ranges: workspace.proxy_skips_allowed === 1,
    },
    certificate_authorities: pem,
    certificates: readAuthorities(pem).map((it) => ({
      name: commonName(it.subject),
      expires_at: toInstant(validityOf(it).end),
    })),
  };
}

/** Makes a change and logs each setting that it altered. Of a password, it logs only the fact. */
export async function changeSettings(
  command: Command,
  change: () => Promise<unknown>,
): Promise<ServerSettings> {
  const before = await inWords(command.sql);
  await change();
  const entries = Object.entries(await inWords(command.sql)).flatMap(
    ([field, now]): NewActivity[] => {
      if (now === before[field]) return [];
      const values = field.endsWith('password') ? {} : { old: before[field], new: now };
      const details = { subject: 'Server settings', field, ...values };
      return [{ subject: ['server', WHOLE_SERVER], action: 'changed', details }];
    },
  );
  await recordActivity(command, ...entries);
  await releaseHeld(command);
  command.announce('organisation', null, WHOLE_SERVER);
  return readServerSettings(command.sql);
}

async function inWords(sql: Sql): Promise<Record<string, string>> {
  const workspace = await readWorkspace(sql);
  const mail = await readMailServer(sql);
  const list = (...parts: (string | null)[]): string => parts.filter(Boolean).join(', ') || 'none';
  const authorities = readAuthorities(workspace.certificate_authorities ?? '').map(
    ({ subject, fingerprint256 }) => `${commonName(subject)} (${fingerprint256.slice(0, 23)})`,
  );
  return {
    mail_server: mail ? list(`${mail.host}:${mail.port}`, mail.security, mail.username) : 'none',
    mail_sender: mail ? list(mail.from_name, mail.from_address) : 'none',
    mail_password: mail?.sealed_password ?? '',
    internet_access: workspace.internet_access ? 'on' : 'off',
    allowed_ranges: list(...readJson(Texts, workspace.allowed_ranges)),
    proxy: list(workspace.proxy_url, workspace.proxy_username),
    proxy_password: workspace.sealed_proxy_password ?? '',
    proxy_skips_allowed_ranges: workspace.proxy_skips_allowed ? 'yes' : 'no',
    certificate_authorities: list(...authorities),
  };
}
