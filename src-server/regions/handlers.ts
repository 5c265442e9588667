import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { DONE } from '../../src-shared/contract/call.ts';
import { pageFrom } from '../../src-shared/contract/lists.ts';
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import type { Region, regionCalls, RegionDefinition } from '../../src-shared/regions/calls.ts';
import { allCountries } from '../../src-shared/regions/countries.ts';
import { count } from '../../src-shared/text/count.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { type NewActivity, recordActivity } from '../activity/activity.ts';
import type { Handlers } from '../http/handler.ts';
import type { UserCommand } from '../storage/command.ts';
import { newId, readJson, Texts } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { readWorkspace } from '../workspace/settings.ts';

async function readRegions(sql: Sql): Promise<Region[]> {
  const { region_id } = await readWorkspace(sql);
  const rows = await sql
    .selectFrom('regions')
    .selectAll()
    .select((it) =>
      it
        .selectFrom('organisations')
        .select(({ fn }) => fn.countAll<number>().as('pinned'))
        .whereRef('region_id', '=', 'regions.id')
        .as('pinned'),
    )
    .orderBy('name')
    .execute();
  return rows.map(({ id, name, url, countries, pinned }) => ({
    id,
    name,
    url,
    countries: readJson(Texts, countries),
    is_current: id === region_id,
    organisations: pinned ?? 0,
  }));
}

async function findRegion(sql: Sql, id: string): Promise<Region> {
  const region = (await readRegions(sql)).find((it) => it.id === id);
  if (!region) throw notFound('Region');
  return region;
}

async function saveRegion(
  command: UserCommand,
  id: string,
  { is_current, countries, ...definition }: RegionDefinition,
  action: 'created' | 'changed',
): Promise<{ id: string }> {
  const { sql } = command;
  const others = (await readRegions(sql)).filter((it) => it.id !== id);
  if (others.some(({ name }) => fold(name) === fold(definition.name))) {
    throw refusal('duplicate', `There is already a region called ${definition.name}.`);
  }
  const columns = { ...definition, countries: JSON.stringify(countries) };
  await sql
    .insertInto('regions')
    .values({ id, ...columns })
    .onConflict((on) => on.column('id').doUpdateSet(columns))
    .execute();
  await placeServer(sql, id, is_current);
  await record(command, action, definition.name, is_current ? "this server's" : definition.url);
  return { id };
}

async function placeServer(sql: Sql, id: string, isThere: boolean): Promise<void> {
  const workspace = sql.updateTable('workspace').set({ region_id: isThere ? id : null });
  await (isThere ? workspace : workspace.where('region_id', '=', id)).execute();
}

async function record(
  command: UserCommand,
  action: NewActivity['action'],
  name: string,
  state?: string,
): Promise<void> {
  const details = { subject: `Region ${name}`, new: state };
  await recordActivity(command, { subject: ['server', WHOLE_SERVER], action, details });
  command.announce('access', null, WHOLE_SERVER);
}

export const regionHandlers: Handlers<typeof regionCalls> = {
  listRegions: async ({ sql }, { query }) => pageFrom(await readRegions(sql), query),

  async listCountries({ sql }, { query }) {
    const region = query.region_id ? await findRegion(sql, query.region_id) : null;
    const countries = allCountries().filter(({ code }) => region?.countries.includes(code) ?? true);
    return pageFrom(countries, query);
  },

  createRegion: (context, { body }) =>
    context.command((command) => saveRegion(command, newId(), body, 'created')),

  editRegion: (context, { params: { id }, body }) =>
    context.command(async (command) => {
      await findRegion(command.sql, id);
      return saveRegion(command, id, body, 'changed');
    }),

  removeRegion: (context, { params: { id } }) =>
    context.command(async (command) => {
      const { name, organisations } = await findRegion(command.sql, id);
      if (organisations > 0) {
        throw refusal(
          'wrong_state',
          `Move the ${count(organisations, 'organisation')} in ${name} first.`,
        );
      }
      await placeServer(command.sql, id, false);
      await command.sql.deleteFrom('regions').where('id', '=', id).execute();
      await record(command, 'removed', name);
      return DONE;
    }),
};
