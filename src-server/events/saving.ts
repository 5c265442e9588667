import { sql as raw } from 'kysely';
import type { Command } from '../storage/command.ts';
import { inGroupsOf, type Row } from '../storage/rows.ts';

type Event = Row<'events'>;

const valueOf = (event: Event, column: string): unknown => Reflect.get(event, column);

/** Writes what differs, in one statement for every 500. The rows must be this transaction's. */
export async function saveEvents(
  { sql, announce }: Command,
  revised: { before: Event; after: Event }[],
): Promise<void> {
  for (const group of inGroupsOf(500, revised)) {
    const columns = Object.keys(group[0]?.after ?? {}).filter((column) =>
      group.some(({ before, after }) => valueOf(before, column) !== valueOf(after, column)),
    );
    if (columns.length === 0) continue;
    const varying = ['id'];
    const settings = columns.map((column) => {
      const values = [...new Set(group.map(({ after }) => valueOf(after, column)))];
      if (values.length === 1) return raw`${raw.id(column)} = ${values[0]}`;
      const type = values.some((value) => typeof value === 'number') ? 'bigint' : 'text';
      const given = raw.id('given', `column${varying.push(column)}`);
      return raw`${raw.id(column)} = cast(${given} as ${raw.raw(type)})`;
    });
    const tuples = group.map(
      ({ after }) => raw`(${raw.join(varying.map((it) => valueOf(after, it)))})`,
    );
    await raw`update events set ${raw.join(settings)}
      from (values ${raw.join(tuples)}) as given where events.id = given.column1`.execute(sql);
    for (const { after } of group) announce('events', after.id);
  }
}
