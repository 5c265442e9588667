import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createKeyring } from '../../src-server/operations/keys/keyring.ts';
import { queueMail } from '../../src-server/operations/mail/outbox.ts';
import { runCommand } from '../../src-server/storage/command.ts';
import { selfSigned, withDamagedDate } from '../support/certificates.ts';
import { listenForMail, startMailServer } from '../support/mail.ts';
import { eventually, refusedWith, startWorkspace } from '../support/server.ts';

const PASSWORD = 'p@ss:100%-private';
const TO = 'night@acme.example';

const fails = (cause) => ({ ok: false, message: expect.stringContaining(cause) });
const works = (how) => ({ ok: true, message: expect.stringContaining(how) });

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function stored({ world }, ...tables) {
  const rows = tables.map((table) => world.db.read.selectFrom(table).selectAll().execute());
  return (await Promise.all(rows)).flat();
}

async function loggedFields(workspace) {
  const entries = (await stored(workspace, 'activities')).filter(
    (it) => it.subject_kind === 'server',
  );
  return entries.map(({ details }) => JSON.parse(details).field);
}

test('a secret opens only whole, and only with the key that it names', () => {
  const [keyring, other] = ['a', 'b'].map((letter) => createKeyring(letter.repeat(32)));
  const sealed = keyring.seal('Grüße');
  expect([keyring.open(sealed), keyring.open(keyring.seal(''))]).toEqual(['Grüße', '']);
  expect(keyring.seal('Grüße')).not.toBe(sealed);
  expect(() => other.open(sealed)).toThrow(`sealed with the data key ${keyring.keyId}`);
  for (const damaged of [sealed.slice(0, -4), `${sealed}AAAA`, 'plain']) {
    expect(() => keyring.open(damaged)).toThrow('damaged');
  }
});

test('the mail test names each cause of failure, and the saved password never comes back', async () => {
  const workspace = await startWorkspace({ jobs: false });
  const { call } = workspace.owner;
  const certificate = selfSigned();
  const options = {
    ...certificate,
    authOptional: false,
    onAuth: ({ username, password }, _session, done) =>
      password === PASSWORD ? done(null, { user: username }) : done(new Error('Invalid login')),
  };
  const relay = await listenForMail(options);
  const server = {
    host: '127.0.0.1',
    port: relay.port,
    security: 'starttls',
    username: 'picket',
    password: PASSWORD,
    from_address: 'picket@acme.example',
  };
  const tried = (change) =>
    call('testMailServer', { body: { server: { ...server, ...change }, to: TO } });

  expect(await tried()).toEqual(fails('add it to the allowed ranges'));
  await call('changeNetworkSettings', { body: { allowed_ranges: ['127.0.0.1'] } });
  expect(await tried()).toEqual(fails('an authority that this server does not trust'));
  await call('changeNetworkSettings', { body: { certificate_authorities: certificate.cert } });
  expect(await tried({ password: 'wrong' })).toEqual(fails('refused the user name or password'));
  expect(await tried({ security: 'tls' })).toEqual(fails('does not speak TLS'));
  const plain = await listenForMail();
  expect(await tried({ port: plain.port })).toEqual(fails('did not start TLS'));
  expect([relay.messages, plain.messages]).toEqual([[], []]);
  const implicit = await listenForMail({ ...options, secure: true });
  expect(await tried({ security: 'tls', port: implicit.port })).toEqual(works('accepted'));
  expect(await workspace.world.mailer.isConfigured()).toBe(false);

  await call('setMailServer', { body: server });
  const saved = await call('setMailServer', {
    body: { ...server, password: '', from_name: 'SOC' },
  });
  expect(saved.mail).toMatchObject({ has_password: true, from_name: 'SOC' });
  await workspace.world.mailer.send({ to: TO, subject: 'Hello', text: 'Hello' });
  expect(await relay.next(TO)).toMatchObject({ secure: true, user: 'picket' });
  const everything = [saved, await stored(workspace, 'mail_server', 'activities')];
  expect(JSON.stringify(everything)).not.toContain('private');

  await expect(tried({ host: '127.0.0.2', password: '' })).rejects.toThrow('password again');
  await expect(
    call('setMailServer', { body: { ...server, host: 'relay.example', security: 'none' } }),
  ).rejects.toThrow('sent in clear');
  expect((await call('removeMailServer', {})).mail).toBeNull();
  expect((await loggedFields(workspace)).filter((it) => it === 'mail_password')).toHaveLength(2);
});

test('network settings are tried before they are saved, and then govern every connection', async () => {
  const workspace = await startWorkspace({ jobs: false });
  const { call } = workspace.owner;
  const certificate = selfSigned();
  const port = await listening(https.createServer(certificate, (_, reply) => reply.end('inside')));
  const tunnels = [];
  const proxyPort = await listening(
    http.createServer().on('connect', (request, socket) => {
      socket.on('error', () => {});
      if (request.headers['proxy-authorization'] !== `Basic ${btoa(`picket:${PASSWORD}`)}`) {
        return socket.end('HTTP/1.1 407 Who\r\n\r\n');
      }
      tunnels.push(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(net.connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
    }),
  );
  const site = `https://127.0.0.1:${port}`;
  const tried = (change, address = site) =>
    call('testNetworkSettings', { body: { change, address } });
  const change = (body) => call('changeNetworkSettings', { body });

  expect(await tried({ internet_access: true })).toEqual(fails('private or reserved'));
  await change({ allowed_ranges: ['127.0.0.1', ' 127.0.0.1/32'] });
  expect(await tried({}, `127.0.0.1:${port}`)).toEqual(works('without a proxy'));
  expect(await tried({})).toEqual(fails('does not trust'));
  const pasted = `Our CA:\r\n${certificate.cert.replaceAll('\n', '\r\n   ')}`;
  expect(await tried({ certificate_authorities: pasted })).toEqual(works('from Company CA'));
  await change({ certificate_authorities: pasted });

  const url = `http://127.0.0.1:${proxyPort}`;
  const proxy = { url, username: 'picket', password: PASSWORD, skips_allowed_ranges: false };
  expect(await tried({ proxy: { ...proxy, password: 'wrong' } })).toEqual(
    fails('user name or password'),
  );
  expect(await tried({ proxy: { ...proxy, skips_allowed_ranges: true } })).toEqual(
    works('without a proxy'),
  );
  expect(await tried({ proxy })).toEqual(works('through the proxy'));
  const saved = await change({ proxy, internet_access: true });
  expect(String((await workspace.world.outbound.request(site)).body)).toBe('inside');
  expect(tunnels).toEqual([`127.0.0.1:${port}`, `127.0.0.1:${port}`]);
  expect(saved).toMatchObject({
    internet_access: true,
    allowed_ranges: ['127.0.0.1/32'],
    certificates: [{ name: 'Company CA' }],
    proxy: { url, has_password: true },
  });
  expect(JSON.stringify([saved, await stored(workspace, 'workspace', 'activities')])).not.toContain(
    'private',
  );
  expect(await loggedFields(workspace)).toEqual(
    expect.arrayContaining([
      'allowed_ranges',
      'certificate_authorities',
      'internet_access',
      'proxy',
    ]),
  );

  for (const [body, cause] of [
    [{ allowed_ranges: ['10.1'] }, 'not an address or a range'],
    [{ allowed_ranges: ['10.0.0.0/33'] }, 'not an address or a range'],
    [{ allowed_ranges: ['0.0.0.0/0'] }, 'too wide'],
    [{ certificate_authorities: certificate.key + certificate.cert }, 'private key'],
    [{ certificate_authorities: certificate.cert.slice(0, -40) }, 'whole'],
    [{ certificate_authorities: certificate.cert.replace('MII', 'AAA') }, 'damaged'],
    [{ certificate_authorities: withDamagedDate(certificate.cert) }, 'damaged'],
    [{ proxy: { url: 'proxy.example:3128' } }, 'http://proxy.example:3128'],
    [{ proxy: { url: 'http://user:word@proxy.example' } }, 'their own fields'],
  ]) {
    await expect(change(body)).rejects.toThrow(cause);
  }
  expect(await call('getServerSettings', {})).toEqual(saved);
  await expect(
    (await workspace.addMember('admin')).call('getServerSettings', {}),
  ).rejects.toMatchObject(refusedWith('forbidden'));
});

test('mail that failed is listed with its cause, and can be dropped or tried again', async () => {
  const workspace = await startWorkspace();
  const { world, owner } = workspace;
  await runCommand(world, owner, async (command) => {
    for (const subject of ['Kept', 'Dropped'])
      await queueMail(world, command, { to: TO, subject, text: 'x' });
  });
  const unsent = async () => (await owner.call('listUnsentMail', {})).items;
  const failed = { attempts: 1, failure: expect.stringContaining('No mail server') };
  await eventually(async () => expect(await unsent()).toMatchObject([failed, failed]));
  await owner.call('discardUnsentMail', { params: { id: (await unsent())[0].id } });
  const mail = await startMailServer(workspace);
  await owner.call('retryUnsentMail', {});
  await eventually(async () => expect(await unsent()).toEqual([]));
  expect(mail.messages).toMatchObject([{ subject: 'Kept' }]);
});
