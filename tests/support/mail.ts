/** A real SMTP server on loopback. */
import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished, vi } from 'vitest';

/**
 * `messages` holds each mail as mailparser gives it (`subject`, `text`, `headers`), with the
 * envelope's `recipients`. `next(to?)` waits for the first one that it has not yet given.
 */
export async function listenForMail(options = {}) {
  const messages = [];
  const given = new Set();
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    ...(!options.key && { disabledCommands: ['STARTTLS'] }),
    onData(stream, { envelope, secure, user }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream).then((mail) => {
        messages.push({ ...mail, recipients, secure, user });
        done();
      }, done);
    },
    ...options,
  });
  // A client that distrusts the certificate hangs up, which is the client's to report.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve));
  onTestFinished(stop);
  const next = (to) =>
    vi.waitFor(
      () => {
        const mail = messages.find((it) => !given.has(it) && (!to || it.recipients.includes(to)));
        expect(mail, `a mail to ${to ?? 'anyone'}`).toBeDefined();
        given.add(mail);
        return mail;
      },
      { timeout: 15_000, interval: 10 },
    );
  return { messages, next, stop, port: server.server.address().port };
}

/** Starts a mail server and makes it the workspace's. Loopback becomes an allowed range. */
export async function startMailServer({ world }, options) {
  const mail = await listenForMail(options);
  await world.db.write('test', async ({ sql }) => {
    const { allowed_ranges } = await sql.selectFrom('workspace').selectAll().executeTakeFirst();
    const ranges = new Set([...JSON.parse(allowed_ranges), '127.0.0.1/32']);
    await sql
      .updateTable('workspace')
      .set({ allowed_ranges: JSON.stringify([...ranges]) })
      .execute();
    await sql.deleteFrom('mail_server').execute();
    const sender = { from_address: 'picket@acme.example', from_name: 'Picket' };
    await sql
      .insertInto('mail_server')
      .values({ host: '127.0.0.1', port: mail.port, security: 'none', ...sender })
      .execute();
  });
  return mail;
}
