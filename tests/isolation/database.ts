/** Reads the whole database, whatever tables it has by now. */
import { sql } from 'kysely';

export const idsIn = (text) => new Set(text.match(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g));

function asText(this: object, key, value) {
  // Any use of a token notes when that was.
  if (key === 'last_active_at') return undefined;
  return this[key] instanceof Uint8Array ? Buffer.from(this[key]).toString('base64') : value;
}

/** Gives a function that reads every row, each as a line of text. */
export async function rowReader({ db }) {
  const found = await (
    db.kind === 'sqlite'
      ? sql`select name from pragma_table_list where type = 'table' and name not like 'sqlite%'`
      : sql`select tablename as name from pg_tables where schemaname = current_schema()`
  ).execute(db.read);
  return async () => {
    const tables = await Promise.all(
      found.rows.map(async ({ name }) => {
        const rows = await db.read.selectFrom(name).selectAll().execute();
        return rows.map((row) => `${name} ${JSON.stringify(row, asText)}`);
      }),
    );
    return new Set(tables.flat());
  };
}

/** A world whose transactions run to their end and are then undone. */
export function forgetful(world) {
  const undo = new Error('Undone');
  async function write(scope, work) {
    let result;
    await world.db
      .write(scope, async (tx) => {
        result = await work(tx);
        throw undo;
      })
      .catch((error) => (error === undo ? undefined : Promise.reject(error)));
    return result;
  }
  return { ...world, db: { ...world.db, write } };
}
