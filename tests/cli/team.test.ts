import fs from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../support/postgres.ts';
import { init, picket, scratchFolder, serve, startPicket } from '../support/programs.ts';
import { clientOf, csv, eventually } from '../support/server.ts';

const SCRAPER = { authorization: 'Bearer for-the-scraper' };
const ROWS = 12_000;

const logOf = ({ printed }) =>
  printed.stderr
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

async function startTeam() {
  const postgres = await startPostgres();
  const folder = scratchFolder();
  const processes = [];
  onTestFinished(async () => {
    await Promise.all(processes.map((it) => it.stop('SIGKILL')));
    await postgres.stop();
    fs.rmSync(folder, { recursive: true });
  });
  const database = `${postgres.url}/postgres`;
  const place = ['--database', database];
  const env = {
    PICKET_KEY_FILE: path.join(folder, 'key'),
    PICKET_METRICS_TOKEN: 'for-the-scraper',
  };
  const { api_token } = await init(place, env);
  return {
    database,
    place,
    env,
    async server(...words) {
      const server = await serve([...place, '--no-jobs', ...words], 0, env);
      processes.push(server);
      return { ...server, client: clientOf(server.url, api_token) };
    },
    async worker() {
      const worker = startPicket(['worker', '--port', '0', ...place], env);
      processes.push(worker);
      const [, url] = await worker.prints('stdout', /^listening on (\S+)\nwaiting for jobs\n/);
      return { ...worker, url };
    },
  };
}

async function follow({ url, client }) {
  const stream = { heard: '' };
  const reply = await fetch(`${url}/api/v2/changes`, {
    headers: { authorization: `Bearer ${client.token}` },
  });
  stream.ended = (async () => {
    for await (const text of reply.body.pipeThrough(new TextDecoderStream())) stream.heard += text;
  })().catch(() => {});
  return stream;
}

const scrape = async ({ url }) => (await fetch(`${url}/metrics`, { headers: SCRAPER })).text();

test.runIf(process.env.PICKET_TEST_POSTGRES)(
  'two servers and two workers share changes and jobs, and survive a killed worker',
  { timeout: 180_000 },
  async () => {
    const team = await startTeam();
    const [one, other] = await Promise.all([team.server('--drain-seconds', '2'), team.server()]);
    const stream = await follow(other);
    const first = await one.client.startImport(csv({ title: 'First' }));
    expect(await scrape(one)).toContain('picket_jobs{kind="import",state="queued"} 1');
    const workers = await Promise.all([team.worker(), team.worker()]);
    await other.client.finished(first.id);

    const [incident] = await one.client.incidents();
    await eventually(() => expect(stream.heard).toContain('"incidents"'));
    // Whatever the import announced has come once this has.
    await one.client.call('setRetention', {
      body: { closed_incidents: null, activity: null, files: 90 },
    });
    await eventually(() => expect(stream.heard).toContain('"organisation"'));
    stream.heard = '';
    await one.client.edit(incident, { priority: 0 });
    await eventually(() =>
      expect(stream.heard).toContain(`"incidents","id":"${incident.incident_id}"`),
    );
    expect(await other.client.incidents()).toMatchObject([{ revision: incident.revision + 1 }]);

    const rows = Array.from({ length: ROWS }, (_, index) => ({
      host: `h${index % 3000}.example`,
      location: index,
    }));
    const { id } = await one.client.startImport(csv(...rows));
    const progress = () => other.client.call('getImport', { params: { id } });
    await eventually(async () => expect((await progress()).read).toBeGreaterThan(0));
    const attemptsOf = (worker) =>
      logOf(worker).filter((it) => it.job === id && it.msg === 'Job started');
    const victim = workers.find((worker) => attemptsOf(worker).length > 0);
    const survivor = workers.find((worker) => worker !== victim);
    await victim.stop('SIGKILL');
    expect(await progress()).toMatchObject({ state: 'running' });
    expect((await progress()).read).toBeLessThan(ROWS);
    await survivor.prints('stderr', new RegExp(`"job":"${id}".*"state":"done"`));
    expect(attemptsOf(survivor)).toMatchObject([{ attempt: 2 }]);
    expect(await progress()).toMatchObject({
      read: ROWS,
      created: ROWS,
      duplicate: 0,
      incidents: 3000,
    });
    const database = new pg.Client(team.database);
    await database.connect();
    const stored = await database
      .query(
        `select (select count(*) from events)::int as events, count(*)::int as incidents,
        sum(event_count)::int as counted, max(number) as last from incidents`,
      )
      .finally(() => database.end());
    expect(stored.rows).toEqual([
      { events: ROWS + 1, incidents: 3001, counted: ROWS + 1, last: 3001 },
    ]);

    expect((await fetch(`${survivor.url}/readyz`)).status).toBe(200);
    expect((await fetch(`${survivor.url}/metrics`)).status).toBe(401);
    expect(await scrape(survivor)).toContain('picket_jobs{kind="import",state="done"} 2');
    await fetch(`${other.url}/reset/a-private-token?code=a-private-code`);
    const metrics = await scrape(other);
    expect(metrics).toContain('picket_open_streams 1');
    expect(metrics).toMatch(
      /picket_http_requests_total\{method="GET",route="\/api\/v2\/imports\/:id",status="200"\}/,
    );
    expect(metrics).not.toContain(id);

    const stopped = one.stop();
    await eventually(async () => expect((await fetch(`${one.url}/readyz`)).status).toBe(503));
    expect((await fetch(`${one.url}/healthz`)).status).toBe(200);
    expect(await Promise.all([stopped, other.stop(), survivor.stop()])).toEqual([0, 0, 0]);
    await stream.ended;
    await other.ended;
    expect(logOf(other)).toContainEqual(
      expect.objectContaining({
        level: 'info',
        request_id: expect.any(String),
        route: '/api/v2/imports/:id',
      }),
    );
    for (const secret of ['a-private', other.client.token, 'for-the-scraper']) {
      expect(other.printed.stderr).not.toContain(secret);
    }
  },
);

test.runIf(process.env.PICKET_TEST_POSTGRES)(
  'a team process without the data key says so, and a lost key can be replaced',
  async () => {
    const { place, env } = await startTeam();
    expect(fs.statSync(env.PICKET_KEY_FILE).mode & 0o777).toBe(0o600);
    const elsewhere = { PICKET_KEY_FILE: `${env.PICKET_KEY_FILE}-2` };
    const refused = (cause) => ({ status: 1, stderr: expect.stringContaining(cause) });
    expect(await picket(['worker', ...place], elsewhere)).toMatchObject(refused('does not exist'));
    expect(await picket(['replace-lost-key', ...place], env)).toMatchObject(refused('not lost'));
    expect(await picket(['replace-lost-key', ...place], elsewhere)).toMatchObject({ status: 0 });
    expect(await picket(['serve', '--port', '0', ...place], env)).toMatchObject(
      refused('holds another'),
    );
  },
);
