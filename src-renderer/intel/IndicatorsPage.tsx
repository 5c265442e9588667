import type { ReactNode } from 'react';
import { IndicatorSort } from '../../src-shared/intel/calls.ts';
import {
  type Indicator,
  INDICATOR_TYPE_NAMES,
  IndicatorType,
} from '../../src-shared/intel/intel.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { Hostile, Url } from '../events/Hostile.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Mark } from '../forms/Mark.tsx';
import { choicesOrAll, Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { askedIn, ListParams, useListView } from '../grid/list-view.ts';
import { RangeParam, RangePicker } from '../grid/RangePicker.tsx';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { Facts } from '../shell/Facts.tsx';
import { PaneBar } from '../shell/PaneBar.tsx';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { exactTime, timeZone } from '../shell/Time.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { NoRows, Tick, Ticked } from './list-parts.tsx';
import { RELEVANCE, TLP, TlpMark } from './marks.tsx';
import { listed, Prose, RelatedSections, Section, WhyItMatters } from './sections.tsx';

const Params = ListParams.extend({
  sort: IndicatorSort.catch('first_seen_at'),
  type: IndicatorType.optional().catch(undefined),
  range: RangeParam,
  active: Ticked,
  relevant: Ticked,
});
const TYPES = choicesOrAll(IndicatorType.options, INDICATOR_TYPE_NAMES);

const stateOf = ({ is_active }: Indicator): string => (is_active ? 'Active' : 'Ended');
const State = ({ of }: { of: Indicator }): ReactNode => (
  <Mark tone={of.is_active ? 'warning' : 'neutral'} text={stateOf(of)} />
);

const COLUMNS: GridColumn<Indicator>[] = [
  {
    key: 'type',
    name: 'Type',
    width: 90,
    firstOrder: 'asc',
    text: (it) => INDICATOR_TYPE_NAMES[it.type],
  },
  {
    key: 'value',
    name: 'Value',
    width: 220,
    grows: true,
    look: 'mono',
    firstOrder: 'asc',
    text: (it) => it.value,
  },
  RELEVANCE,
  {
    key: 'state',
    name: 'State',
    width: 76,
    givesWay: 5,
    text: stateOf,
    render: (it) => <State of={it} />,
  },
  {
    key: 'name',
    name: 'Name or tags',
    width: 170,
    givesWay: 3,
    text: (it) => it.name ?? it.tags.join(', '),
  },
  { key: 'sources', name: 'Sources', width: 110, givesWay: 1, text: (it) => it.sources.join(', ') },
  TLP,
  timeColumn('first_seen_at', 'First seen', { width: 104, firstOrder: 'desc', givesWay: 6 }),
];

export function IndicatorsPage(): ReactNode {
  const view = useListView(Params);
  const { q, type, range, active, relevant } = view.params;
  const filter = {
    search: q,
    type,
    range,
    time_zone: timeZone(),
    active: Boolean(active),
    relevant: Boolean(relevant),
  };
  const query = useCall(
    'listIndicators',
    { query: { ...askedIn(view.params), ...filter } },
    { keepPrevious: true },
  );
  const toolbar = (
    <>
      <SearchBox view={view} placeholder="A URL, host, address, hash or tag" />
      <Picker name="Type" choices={TYPES} selected={type} onPick={(it) => view.set({ type: it })} />
      <RangePicker name="First seen" selected={range} onPick={(it) => view.set({ range: it })} />
      <Tick label="Only active" value={active} onChange={(it) => view.set({ active: it })} />
      <Tick label="Only about us" value={relevant} onChange={(it) => view.set({ relevant: it })} />
      <ActionButton
        className="toolbar-end"
        variant="outlined"
        icon="export"
        text="Export…"
        disabledBecause={query.data?.total ? undefined : 'No indicator is listed.'}
      >
        {(onClose) => <ExportDialog list={{ of: 'indicators', filter }} onClose={onClose} />}
      </ActionButton>
    </>
  );
  return (
    <>
      <PageTitle>Indicators</PageTitle>
      <RecordList
        noun="indicator"
        columns={COLUMNS}
        query={query}
        view={view}
        toolbar={toolbar}
        pane={(id, onClose) => <IndicatorPane key={id} id={id} onClose={onClose} />}
        empty={
          <NoRows
            view={view}
            what="indicators"
            filters={['type', 'range', 'active', 'relevant']}
            title="No indicators yet"
          >
            They come from STIX, TAXII, MISP, URLhaus and plain lists of URLs.
          </NoRows>
        }
      />
    </>
  );
}

function IndicatorPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useCall('getIndicator', { params: { id } });
  const indicator = query.data;
  if (!indicator) return <NotLoaded query={query} what="the indicator" />;
  const { type, value, observables, pattern, valid_until } = indicator;
  return (
    <article className="pane" aria-label={displayEvidence(value)}>
      <header>
        <PaneBar onClose={onClose}>
          <strong>{INDICATOR_TYPE_NAMES[type]}</strong>
          <State of={indicator} />
          <TlpMark tlp={indicator.tlp} />
        </PaneBar>
        <h1>{type === 'url' ? <Url url={value} /> : <Hostile text={value} />}</h1>
        <Prose text={indicator.description} />
        <Facts
          facts={[
            ['Name', displayEvidence(indicator.name ?? '')],
            ['Tags', listed(indicator.tags)],
            ['Sources', listed(indicator.sources)],
            ['First seen', exactTime(indicator.first_seen_at)],
            ['Valid until', valid_until && exactTime(valid_until)],
            ['Pattern', pattern && <Hostile text={pattern} />],
          ]}
        />
      </header>
      <WhyItMatters matches={indicator.matches} />
      {observables.length > 1 && (
        <Section
          title={indicator.needs_all ? 'Values that count only together' : 'Any of these values'}
          total={observables.length}
        >
          {observables.map((it, at) => (
            <div key={at} className="intel-line">
              <span className="grow">
                <Hostile text={it.value} />
              </span>
              <span className="muted">{INDICATOR_TYPE_NAMES[it.type]}</span>
            </div>
          ))}
        </Section>
      )}
      <RelatedSections related={indicator.related} />
    </article>
  );
}
