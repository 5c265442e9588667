/**
 * A customer with one of everything, and a valid input for every call in the table. Each file in
 * `examples` makes its records, with the word "private" in them, and gives inputs that name them.
 */
import { expect } from 'vitest';
import { keepTime } from '../../src-server/sla/timekeeper.ts';
import { loadAllCalls } from '../../src-shared/contract/calls.ts';
import { pdfText, unzipped } from '../support/documents.ts';
import { startMailServer } from '../support/mail.ts';
import { eventually } from '../support/server.ts';
import { startProvider } from '../support/tenancy.ts';
import { idsIn, rowReader } from './database.ts';

export const CALLS = Object.entries(await loadAllCalls()).map(([name, call]) => ({
  name,
  ...call,
}));

const EXAMPLES = Object.values(import.meta.glob('./examples/*.ts', { eager: true }));

export async function furnished() {
  const server = await startProvider();
  const { world } = server;
  const mail = await startMailServer(server);
  const readRows = await rowReader(world);
  const publicIds = idsIn([...(await readRows())].join());
  const owner = await server.customer('Bank');
  const member = await server.hire(owner.orgId, 'org-user', 'Member');
  const examples = {};
  for (const { furnish } of EXAMPLES) {
    Object.assign(examples, await furnish({ ...server, owner, member, mail }));
  }
  // Until its clocks are set, its jobs done and its due mail sent, the database changes by itself.
  await keepTime(world);
  const rows = await eventually(async () => {
    const read = await readRows();
    expect(
      [...read].filter((row) => /^intel_watches .*"asked":(\d+),"answered":(?!\1\b)/.test(row)),
    ).toEqual([]);
    expect(
      [...read].filter((row) =>
        /^outbox .*"due_at":\d|^jobs .*"state":"(queued|running)"/.test(row),
      ),
    ).toEqual([]);
    return read;
  });

  /** Names `orgId` wherever the call takes an organisation, and the customer's records elsewhere. */
  function inputOf({ name, body, permission }, orgId) {
    const example = examples[name] ?? {};
    const own = { org_id: orgId, uid: member.userId, ...(permission.orgParam && { id: orgId }) };
    return {
      params: { ...own, ...example.params },
      query: example.query ?? {},
      body: example.body ?? (body === 'bytes' ? new Uint8Array(1) : body && {}),
    };
  }
  const ids = idsIn([...rows].join()).difference(publicIds);
  return { ...server, owner, member, mail, examples, inputOf, readRows, rows, ids };
}

/** Makes a call. Gives its status, the code of its refusal or `ok`, and all that it answered. */
export async function attempt(client, { name }, input, orgId) {
  const stop = new AbortController();
  try {
    const response = await client.send(name, input, { orgId, signal: stop.signal });
    const isEndless = response.headers.get('content-type')?.includes('event-stream');
    return { status: response.status, code: 'ok', text: isEndless ? '' : await response.text() };
  } catch (error) {
    if (!error.problem) throw error;
    return { status: error.status, code: error.problem.code, text: JSON.stringify(error.problem) };
  } finally {
    stop.abort();
  }
}

/** The same input with a change made to each of its texts. */
export const rewritten = ({ body, ...input }, change) => {
  const rewrite = (value) => value && JSON.parse(change(JSON.stringify(value)));
  return { ...rewrite(input), body: body instanceof Uint8Array ? body : rewrite(body) };
};

/** The text of every file that someone has had a job make. */
export async function filesOf({ world }, client, { userId, orgId }) {
  const jobs = world.db.read
    .selectFrom('jobs')
    .select('id')
    .where('created_by', '=', userId)
    .where('kind', '!=', 'report-figures')
    .where('kind', 'not in', ['intel-feed', 'vendor-scan', 'summary']);
  const files = [];
  for (const params of await jobs.execute()) {
    await eventually(async () =>
      expect((await client.call('getJob', { params }, { orgId })).state).toBe('done'),
    );
    const response = await client.send('downloadJobFile', { params }, { orgId });
    const type = response.headers.get('content-type');
    const bytes = Buffer.from(await response.arrayBuffer());
    if (type !== 'application/pdf')
      files.push(type.startsWith('text/') ? bytes.toString() : unzipped(bytes));
    else if (process.env.PICKET_TEST_PDFTOTEXT) files.push(pdfText(bytes));
  }
  return files;
}
