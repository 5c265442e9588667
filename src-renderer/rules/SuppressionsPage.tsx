import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { write } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { printQuery } from '../../src-shared/query/print.ts';
import type { Suppression } from '../../src-shared/rules/suppressions.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence, revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Hostile } from '../events/Hostile.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { Mark } from '../forms/Mark.tsx';
import type { GridColumn } from '../grid/column.ts';
import { ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { useOpenRow } from '../grid/use-open-row.ts';
import { useWhyNot } from '../session/current.ts';
import { Facts } from '../shell/Facts.tsx';
import { PaneBar } from '../shell/PaneBar.tsx';
import { PageName, PageTitle } from '../shell/States.tsx';
import { exactTime, useClock } from '../shell/Time.tsx';
import { eventsPath } from './paths.ts';
import { OrganisationTabs } from './OrganisationTabs.tsx';
import { RuleLists } from './RuleLists.tsx';
import { ExpiryDialog, NewSuppressionDialog } from './SuppressionDialogs.tsx';

const moduleOf = ({ menu_key }: Suppression): string =>
  menu_key ? MODULE_NAMES[menu_key] : 'Every module';

/** Nothing is announced when a suppression expires, so the clock decides too. */
const useIsActive = ({ is_active, expires_at }: Suppression): boolean =>
  useClock((now) => Number(now < Date.parse(expires_at))) === 1 && is_active;

function State({ suppression }: { suppression: Suppression }): ReactNode {
  const isActive = useIsActive(suppression);
  return <Mark tone={isActive ? 'warning' : 'neutral'} text={isActive ? 'In force' : 'Expired'} />;
}

const COLUMNS: GridColumn<Suppression>[] = [
  {
    key: 'state',
    name: 'State',
    width: 86,
    text: (it) => (it.is_active ? 'In force' : 'Expired'),
    render: (it) => <State suppression={it} />,
  },
  { key: 'reason', name: 'Reason', width: 220, grows: true, text: (it) => it.reason },
  {
    key: 'query',
    name: 'Filter',
    width: 280,
    look: 'mono',
    givesWay: 3,
    text: (it) => printQuery(it.query),
  },
  { key: 'module', name: 'Module', width: 130, givesWay: 2, text: moduleOf },
  {
    key: 'events',
    name: 'Events',
    width: 70,
    look: 'number',
    text: (it) => formatNumber(it.event_count),
  },
  timeColumn('expires_at', 'Expires', { width: 84 }),
  { key: 'author', name: 'Author', width: 120, givesWay: 1, text: (it) => it.created_by_name },
];

export function SuppressionsPage(): ReactNode {
  const view = useListView(ListParams);
  const { page, limit, open } = view.params;
  const query = useCall('listSuppressions', { query: { page, limit } }, { keepPrevious: true });
  const [opened] = useOpenRow(query.data?.items, open);
  const add = (
    <ActionButton
      icon="plus"
      variant="outlined"
      text="New suppression"
      disabledBecause={useWhyNot(write('rules'))}
    >
      {(onClose) => <NewSuppressionDialog onClose={onClose} />}
    </ActionButton>
  );
  return (
    <PageName value={undefined}>
      <PageTitle>Suppressions</PageTitle>
      <div className="column">
        <OrganisationTabs />
        <RecordList
          noun="suppression"
          columns={COLUMNS}
          query={query}
          view={view}
          toolbar={
            <>
              <RuleLists />
              <span className="toolbar-end">{add}</span>
            </>
          }
          empty={
            <NonIdealState
              icon="notifications-snooze"
              title="Nothing is suppressed"
              description={
                'A suppression keeps known noise, such as a planned test, ' +
                'from incidents and alerts until it expires.'
              }
              action={add}
            />
          }
          pane={(_id, onClose) =>
            opened && <SuppressionPane suppression={opened} onClose={onClose} />
          }
        />
      </div>
    </PageName>
  );
}

function SuppressionPane({
  suppression,
  onClose,
}: {
  suppression: Suppression;
  onClose: () => void;
}): ReactNode {
  const { id, menu_key, query, event_count, created_by_name, created_at } = suppression;
  const isActive = useIsActive(suppression);
  const whyNot = useWhyNot(write('rules'), write(menu_key ?? 'rules'));
  const { mutateAsync: change } = useWrite('setSuppressionExpiry');
  const look = { variant: 'outlined', disabledBecause: whyNot } as const;
  return (
    <article className="pane" aria-label="Suppression">
      <header>
        <PaneBar onClose={onClose}>
          <State suppression={suppression} />
        </PaneBar>
        <h1>{revealInvisible(suppression.reason)}</h1>
        <div className="row">
          <ActionButton {...look} text={isActive ? 'Change expiry…' : 'Renew…'}>
            {(close) => <ExpiryDialog suppression={suppression} onClose={close} />}
          </ActionButton>
          {isActive && (
            <ActionButton {...look} text="End now">
              {(close) => (
                <Confirm
                  action="End it"
                  onConfirm={() => change({ params: { id }, body: { expires_at: null } })}
                  onClose={close}
                >
                  End this suppression? Its events go before the rules when they are next seen.
                </Confirm>
              )}
            </ActionButton>
          )}
        </div>
      </header>
      <section>
        <Facts
          facts={[
            ['Module', moduleOf(suppression)],
            ['Filter', <Hostile key="filter" text={printQuery(query)} />],
            ['Suppresses', `Events where ${displayEvidence(describeQuery(query))}`],
            ['Holds back', count(event_count, 'event')],
            ['Expires', exactTime(suppression.expires_at)],
            ['Made', `${exactTime(created_at)}${created_by_name ? `, by ${created_by_name}` : ''}`],
          ]}
        />
      </section>
      <section>
        <Link to={eventsPath(menu_key, query)}>Show the events that match</Link>
      </section>
    </article>
  );
}
