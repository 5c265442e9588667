import type { MailServerInput } from '../../../src-shared/operations/server-settings.ts';
import type { Row } from '../../storage/rows.ts';
import type { Sql } from '../../storage/store.ts';
import type { World } from '../../world.ts';
import type { Keyring } from '../keys/keyring.ts';
import { sendBySmtp } from '../mail/smtp.ts';
import { passwordToStore } from './passwords.ts';

type MailServer = Row<'mail_server'>;

export const readMailServer = (sql: Sql): Promise<MailServer | undefined> =>
  sql.selectFrom('mail_server').selectAll().executeTakeFirst();

/** The row that these settings would become. */
export async function mailServerFrom(
  sql: Sql,
  keyring: Keyring,
  { password, username, ...wanted }: MailServerInput,
): Promise<MailServer> {
  const stored = await readMailServer(sql);
  const sealed_password = passwordToStore(
    keyring,
    { server: wanted.host, username, password },
    {
      server: stored?.host ?? null,
      username: stored?.username ?? null,
      sealed: stored?.sealed_password ?? null,
    },
  );
  return { ...wanted, username: username || null, sealed_password };
}

export async function sendTestMail(
  { keyring, outbound }: World,
  server: MailServer,
  to: string,
): Promise<string> {
  const password = server.sealed_password && keyring.open(server.sealed_password);
  const text = `This test went through ${server.host}:${server.port}, so Picket can send mail.\n`;
  await sendBySmtp(outbound, { ...server, password }, { to, subject: 'Picket test mail', text });
  return `${server.host} accepted a test mail for ${to}.`;
}
