import { expect, test } from 'vitest';
import { queueMail, sendDueMail } from '../../src-server/operations/mail/outbox.ts';
import { runCommand } from '../../src-server/storage/command.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import { startMailServer } from '../support/mail.ts';
import { refusedWith, runJobs, startWorkspace } from '../support/server.ts';

const MAIL = { to: 'night@acme.example', subject: 'Hello', text: 'A private link' };

test('mail goes through a real SMTP server, and hostile text adds no header or recipient', async () => {
  const workspace = await startWorkspace({ jobs: false });
  const { mailer } = workspace.world;
  expect(await mailer.isConfigured()).toBe(false);
  await expect(mailer.send(MAIL)).rejects.toMatchObject(refusedWith('mail_not_configured'));

  const server = await startMailServer(workspace);
  expect(await mailer.isConfigured()).toBe(true);
  const text = 'Grüße\n.\nRCPT TO:<other@acme.example>\n';
  await mailer.send({ ...MAIL, subject: 'Ünï\u202E\r\nBcc: other@acme.example', text });
  const mail = await server.next(MAIL.to);
  expect(mail).toMatchObject({
    recipients: [MAIL.to],
    subject: 'Ünï Bcc: other@acme.example',
    text,
  });
  expect(mail.headers.has('bcc')).toBe(false);
  await expect(
    mailer.send({ ...MAIL, to: 'night@acme.example, other@acme.example' }),
  ).rejects.toMatchObject(refusedWith('mail_failed'));

  await server.stop();
  await expect(mailer.send(MAIL)).rejects.toMatchObject(
    refusedWith('mail_failed', { message: expect.stringContaining('ECONNREFUSED') }),
  );
});

test('queued mail is sealed, is retried with back-off, and goes once and only after a commit', async () => {
  const workspace = await startWorkspace({ jobs: false });
  const { world, owner, clock } = workspace;
  const outbox = () => world.db.read.selectFrom('outbox').selectAll().execute();
  const queue = (mail, fails) =>
    runCommand(world, owner, async (command) => {
      await queueMail(world, command, mail);
      if (fails) throw new Error('Rolled back');
    });
  await expect(queue({ ...MAIL, subject: 'Lost' }, true)).rejects.toThrow('Rolled back');
  await queue({ ...MAIL, subject: 'Given up' });
  for (let round = 0; round < 9; round += 1) {
    await sendDueMail(world);
    clock.sleep(DAY);
  }
  await queue(MAIL);
  await sendDueMail(world);
  await sendDueMail(world);
  expect(await outbox()).toMatchObject([
    { attempts: 8, due_at: null },
    { attempts: 1, due_at: clock.now() + MINUTE, failure: expect.stringContaining('No mail') },
  ]);
  expect(JSON.stringify(await outbox())).not.toContain('private');

  const server = await startMailServer(workspace);
  clock.sleep(MINUTE);
  await Promise.all([sendDueMail(world), sendDueMail(world)]);
  runJobs(world);
  await queue({ ...MAIL, to: 'day@acme.example' });
  await server.next('day@acme.example');
  expect(server.messages.map(({ subject, text }) => [subject, text.trim()])).toEqual([
    [MAIL.subject, MAIL.text],
    [MAIL.subject, MAIL.text],
  ]);
});
