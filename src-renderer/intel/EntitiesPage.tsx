import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { z } from 'zod';
import { EntitySort } from '../../src-shared/intel/calls.ts';
import type { Entity, EntityKind } from '../../src-shared/intel/intel.ts';
import { useCall } from '../data/calls.ts';
import { Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { askedIn, ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { NoSuchPage, PageTitle } from '../shell/States.tsx';
import { MenuTabs, NoRows, Tick, Ticked, useMenu } from './list-parts.tsx';
import { countryName, tacticName, TACTICS } from './names.ts';
import { ENTITY_PATHS } from './paths.ts';
import { Profile } from './Profile.tsx';

type Column = GridColumn<Entity>;

const ByActivity = ListParams.extend({
  sort: EntitySort.catch('last_seen_at'),
  deprecated: Ticked,
  tactic: z.enum(TACTICS).optional().catch(undefined),
});
const ByName = ByActivity.extend({
  sort: EntitySort.catch('name'),
  order: ListParams.shape.order.unwrap().catch('asc'),
});

const TACTIC_CHOICES = [
  { value: undefined, label: 'All' },
  ...TACTICS.map((value) => ({ value, label: tacticName(value) })),
];

const NAME: Column = {
  key: 'name',
  name: 'Name',
  width: 220,
  firstOrder: 'asc',
  text: (it) => (it.deprecated ? `${it.name} (deprecated)` : it.name),
};
const ID: Column = {
  key: 'id',
  name: 'ATT&CK',
  width: 90,
  look: 'mono',
  givesWay: 4,
  text: (it) => it.external_id,
};
const ALIASES: Column = {
  key: 'aliases',
  name: 'Aliases',
  width: 120,
  grows: true,
  text: (it) => it.aliases.join(', '),
};
const SOURCES: Column = {
  key: 'sources',
  name: 'Sources',
  width: 150,
  givesWay: 1,
  text: (it) => it.sources.join(', '),
};

const KINDS = {
  actor: {
    title: 'Threat actor directory',
    noun: 'actor',
    params: ByActivity,
    hint: "MITRE ATT&CK and MISP's galaxy describe them, and leak sites show who is active.",
    columns: [
      { ...NAME, width: 170 },
      ALIASES,
      {
        key: 'country',
        name: 'Country',
        width: 110,
        givesWay: 3,
        firstOrder: 'asc',
        text: (it) => countryName(it.country),
      },
      timeColumn('first_seen_at', 'First activity', {
        width: 104,
        firstOrder: 'desc',
        givesWay: 2,
      }),
      timeColumn('last_seen_at', 'Last activity', { width: 104, firstOrder: 'desc' }),
      SOURCES,
    ] satisfies Column[],
  },
  malware: {
    title: 'Malware',
    noun: 'malware record',
    params: ByName,
    hint: 'MITRE ATT&CK, STIX bundles and MISP galaxies describe malware and tools.',
    columns: [
      NAME,
      ID,
      ALIASES,
      { key: 'tags', name: 'Type', width: 160, givesWay: 2, text: (it) => it.tags.join(', ') },
      SOURCES,
    ] satisfies Column[],
  },
  technique: {
    title: 'Techniques',
    noun: 'technique',
    params: ByName,
    hint: 'MITRE ATT&CK describes them, and says who uses each.',
    columns: [
      { ...NAME, grows: true },
      ID,
      {
        key: 'tactics',
        name: 'Tactics',
        width: 300,
        givesWay: 2,
        text: (it) => it.tactics.map(tacticName).join(', '),
      },
      SOURCES,
    ] satisfies Column[],
  },
};

export const ActorsPage = (): ReactNode => <EntitiesPage kind="actor" />;
export const MalwarePage = (): ReactNode => <EntitiesPage kind="malware" />;
export const TechniquesPage = (): ReactNode => <EntitiesPage kind="technique" />;

export function ProfilePage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <div className="column">
      <Profile key={id} id={id} />
    </div>
  );
}

function EntitiesPage({ kind }: { kind: EntityKind }): ReactNode {
  const { title, noun, params, hint, columns } = KINDS[kind];
  const view = useListView(params);
  const menu = useMenu();
  const { deprecated } = view.params;
  const tactic = kind === 'technique' ? view.params.tactic : undefined;
  const query = useCall(
    'listIntelEntities',
    { query: { ...askedIn(view.params), kind, menu: menu ?? undefined, deprecated, tactic } },
    { keepPrevious: true },
  );
  if (menu === null) return <NoSuchPage />;
  return (
    <div className="column">
      <PageTitle>{title}</PageTitle>
      {kind === 'actor' && <MenuTabs path={ENTITY_PATHS.actor} />}
      <RecordList<Entity>
        key={menu}
        noun={noun}
        columns={columns}
        query={query}
        view={view}
        toolbar={
          <>
            <SearchBox view={view} placeholder="A name, an alias or an ATT&CK id" />
            {kind === 'technique' && (
              <Picker
                name="Tactic"
                choices={TACTIC_CHOICES}
                selected={tactic}
                onPick={(it) => view.set({ tactic: it })}
              />
            )}
            <Tick
              label="Include deprecated"
              value={deprecated}
              onChange={(it) => view.set({ deprecated: it })}
            />
          </>
        }
        pane={(id, onClose) => <Profile key={id} id={id} onClose={onClose} />}
        empty={
          <NoRows
            view={view}
            what={`${noun}s`}
            filters={tactic ? ['tactic'] : []}
            title={menu ? 'No item of this menu names an actor' : `No ${noun}s yet`}
          >
            {hint}
          </NoRows>
        }
      />
    </div>
  );
}
