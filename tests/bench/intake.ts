/** Fills a workspace, and measures that beside the least that any importer would have to do. */
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { parse } from 'csv-parse';
import pg from 'pg';
import { writeFindings } from './findings.ts';
import { addRules } from './rules.ts';
import { timed } from './timing.ts';

const BATCH = 1000;

const COLUMNS = 'module issue title magnitude host port url cves cvss tags seen_at'.split(' ');
const TABLE = `create table bare (fingerprint text not null unique, ${COLUMNS.join(' text, ')} text)`;

function bareSqlite(file) {
  const database = new Database(file);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.exec(TABLE);
  const insert = database.prepare(`insert or ignore into bare values (?${', ?'.repeat(11)})`);
  return {
    store: database.transaction((rows) => rows.forEach((row) => insert.run(row))),
    discard() {
      database.close();
      fs.rmSync(file);
    },
  };
}

async function barePostgres(url) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(TABLE.replaceAll('text', 'text collate "C"'));
  const places = Array.from({ length: COLUMNS.length + 1 }, (_, at) => at);
  const arrays = places.map((at) => `$${at + 1}::text[]`).join();
  const insert = `insert into bare select * from unnest(${arrays}) on conflict do nothing`;
  return {
    store: (rows) =>
      client.query(
        insert,
        places.map((at) => rows.map((row) => row[at])),
      ),
    discard: () => client.query('drop table bare').then(() => client.end()),
  };
}

/** Parses, hashes and inserts unless it is there: no checks, rules, incidents, counts or search. */
async function bareImport(file, { store }) {
  const batch = [];
  let storing;
  for await (const row of fs.createReadStream(file).pipe(parse({ from_line: 2 }))) {
    const fingerprint = hash('sha256', [0, 1, 4, 5, 6].map((at) => row[at]).join(), 'base64url');
    if (batch.push([fingerprint, ...row]) < BATCH) continue;
    // As in Picket, the next batch is read while PostgreSQL works.
    await storing;
    storing = store(batch.splice(0));
  }
  await storing;
  await store(batch);
}

export async function measureIntake({ call, importFile, file: database, url }, folder, events) {
  const file = path.join(folder, 'all.csv');
  await writeFindings(file, events);
  await addRules(call);
  const rate = async (work) => Math.round((1000 * events) / (await timed(work)));
  const importing = (expected) => async () => {
    const { created, duplicate } = await (await importFile(file)).ended;
    if (created !== expected || duplicate !== events - expected)
      throw new Error(`An import created ${created} and found ${duplicate} duplicates.`);
  };

  let log = 0;
  const watching = setInterval(() => {
    log = Math.max(log, fs.statSync(`${database}-wal`, { throwIfNoEntry: false })?.size ?? 0);
  }, 100);
  try {
    const target = url ? await barePostgres(url) : bareSqlite(path.join(folder, 'bare.db'));
    const bare = await rate(() => bareImport(file, target)).finally(target.discard);
    const first = await rate(importing(events));
    const unchanged = await rate(importing(0));
    // The same findings in a file that is not the same, so that each is looked up.
    fs.appendFileSync(file, '\n');
    const changed = await rate(importing(0));
    return { first, unchanged, changed, bare, log_mb: database && Math.round(log / 2 ** 20) };
  } finally {
    clearInterval(watching);
    fs.rmSync(file);
  }
}
