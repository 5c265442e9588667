import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { z } from 'zod';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { VulnerabilitySort } from '../../src-shared/intel/calls.ts';
import { formatEpss, type Vulnerability } from '../../src-shared/intel/intel.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { Hostile } from '../events/Hostile.tsx';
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
import { timeZone } from '../shell/Time.tsx';
import { NoRows, Tick, Ticked } from './list-parts.tsx';
import { dayOf, ExploitationMark, exploitationOf, RELEVANCE } from './marks.tsx';
import { CONFIGURATIONS_PATH } from './paths.ts';
import { listed, Prose, RelatedSections, Section, WhyItMatters } from './sections.tsx';

const Only = z.enum(['kev', 'ransomware']);
const Params = ListParams.extend({
  sort: VulnerabilitySort.catch('kev_added_at'),
  only: Only.optional().catch(undefined),
  range: RangeParam,
  relevant: Ticked,
});
const SHOWN = choicesOrAll(Only.options, {
  kev: 'Known exploited',
  ransomware: 'Used by ransomware',
});

const cvssOf = ({ cvss }: Vulnerability): string | null => cvss?.toFixed(1) ?? null;
const epssOf = ({ epss }: Vulnerability): string | null =>
  epss === null ? null : formatEpss(epss);

const COLUMNS: GridColumn<Vulnerability>[] = [
  { key: 'id', name: 'CVE', width: 130, look: 'mono', firstOrder: 'desc', text: (it) => it.id },
  { key: 'title', name: 'Title', width: 150, grows: true, text: (it) => it.title },
  RELEVANCE,
  {
    key: 'cvss',
    name: 'CVSS',
    width: 66,
    look: 'number',
    givesWay: 5,
    firstOrder: 'desc',
    text: cvssOf,
  },
  {
    key: 'epss',
    name: 'EPSS',
    width: 66,
    look: 'number',
    givesWay: 4,
    firstOrder: 'desc',
    text: epssOf,
  },
  {
    key: 'kev',
    name: 'KEV',
    width: 112,
    givesWay: 3,
    text: exploitationOf,
    render: (it) => <ExploitationMark of={it} />,
  },
  timeColumn('kev_added_at', 'Added to KEV', { width: 120, firstOrder: 'desc', givesWay: 2 }),
  timeColumn('published_at', 'Published', { width: 104, firstOrder: 'desc', givesWay: 1 }),
];

export function VulnerabilitiesPage(): ReactNode {
  const view = useListView(Params);
  const { only, range, relevant } = view.params;
  const query = useCall(
    'listVulnerabilities',
    { query: { ...askedIn(view.params), only, range, time_zone: timeZone(), relevant } },
    { keepPrevious: true },
  );
  return (
    <>
      <PageTitle>Vulnerabilities</PageTitle>
      <RecordList
        noun="CVE"
        columns={COLUMNS}
        query={query}
        view={view}
        toolbar={
          <>
            <SearchBox view={view} placeholder="A CVE, a vendor or a product" />
            <Picker
              name="Show"
              choices={SHOWN}
              selected={only}
              onPick={(it) => view.set({ only: it })}
            />
            <RangePicker
              name="Added to KEV"
              selected={range}
              onPick={(it) => view.set({ range: it })}
            />
            <Tick
              label="Only about us"
              value={relevant}
              onChange={(it) => view.set({ relevant: it })}
            />
          </>
        }
        pane={(id, onClose) => <VulnerabilityPane key={id} id={id} onClose={onClose} />}
        empty={
          <NoRows
            view={view}
            what="CVEs"
            filters={['only', 'range', 'relevant']}
            title="No vulnerabilities yet"
          >
            CISA KEV says which are exploited, EPSS how likely the others are to be, and the NVD how
            severe each is.
          </NoRows>
        }
      />
    </>
  );
}

function VulnerabilityPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useCall('getVulnerability', { params: { id } });
  const cve = query.data;
  if (hasCode(query.error, 'not_found')) {
    const action = <Link to={CONFIGURATIONS_PATH}>Choose feeds</Link>;
    return <NonIdealState icon="search" title={`No feed has told of ${id}`} action={action} />;
  }
  if (!cve) return <NotLoaded query={query} what="the vulnerability" />;
  const { epss_percentile: percentile, cvss_vector, affected } = cve;
  const scores = [
    ['CVSS', cvssOf(cve), 'Severity, out of 10'],
    ['EPSS', epssOf(cve), 'Chance of use in 30 days'],
    ['KEV', cve.kev ? 'Yes' : 'Not listed', cve.kev_added_at && `Since ${dayOf(cve.kev_added_at)}`],
  ];
  return (
    <article className="pane" aria-label={cve.id}>
      <header>
        <PaneBar onClose={onClose}>
          <strong className="mono">{cve.id}</strong>
          <ExploitationMark of={cve} />
        </PaneBar>
        <h1>{displayEvidence(cve.title ?? cve.id)}</h1>
        <dl className="intel-scores">
          {scores.map(([name, score, about]) => (
            <div key={name}>
              <dt className="label">{name}</dt>
              <dd>
                <strong className={score ? 'figure' : 'muted'}>{score ?? 'Unknown'}</strong>
                <span className="muted">{about}</span>
              </dd>
            </div>
          ))}
        </dl>
      </header>
      <WhyItMatters matches={cve.matches} />
      <section>
        <Prose text={cve.description} />
        <Facts
          facts={[
            ['Product', displayEvidence(cve.product ?? '')],
            ['Action', displayEvidence(cve.kev_action ?? '')],
            ['Due, for CISA', dayOf(cve.kev_due_at)],
            ['Published', dayOf(cve.published_at)],
            ['Vector', cvss_vector && <Hostile text={cvss_vector} />],
            [
              'EPSS rank',
              percentile !== null &&
                `At or above ${formatEpss(percentile)} of all CVEs, on ${dayOf(cve.epss_at)}`,
            ],
            ['Weaknesses', listed(cve.cwes)],
            [
              'Findings',
              <Link key="findings" to={`/events?q=cve:${cve.id}`}>
                Search your events for it
              </Link>,
            ],
          ]}
        />
      </section>
      <Section title="Affected" total={affected.length}>
        {affected.map((range) => (
          <div key={range}>{displayEvidence(range)}</div>
        ))}
      </Section>
      <RelatedSections related={cve.related} />
    </article>
  );
}
