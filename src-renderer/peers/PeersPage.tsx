import '../vendors/vendors.css';
import { NonIdealState, SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { write } from '../../src-shared/contract/permissions.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { count } from '../../src-shared/text/count.ts';
import type { Comparison } from '../../src-shared/vendors/calls.ts';
import { useCall } from '../data/calls.ts';
import { ContactSales } from '../demos/ContactSales.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { useWhyNot } from '../session/current.ts';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { ComparisonView } from '../vendors/Comparison.tsx';
import { VendorList } from '../vendors/VendorList.tsx';
import { RequestDialog } from './RequestDialogs.tsx';

const VIEWS = [
  { value: 'comparison', label: 'Comparison view' },
  { value: 'detailed', label: 'Detailed view' },
];

export function PeersPage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const query = useCall('comparePeers', {});
  const whyNot = useWhyNot(write('vendors'));
  const title = <PageTitle>Peer Comparison</PageTitle>;
  if (hasCode(query.error, 'module_unlicensed')) {
    return (
      <>
        {title}
        <NonIdealState
          icon="lock"
          title="Peer Comparison"
          description={query.error.message}
          action={<ContactSales />}
        />
      </>
    );
  }
  const view = params.get('view') === 'detailed' ? 'detailed' : 'comparison';
  const views = (
    <>
      {title}
      <SegmentedControl
        size="small"
        aria-label="View"
        options={VIEWS}
        value={view}
        onValueChange={(it) => setParams({ view: it })}
      />
    </>
  );
  if (view === 'detailed') return <VendorList kind="peer" views={views} />;
  const request = (
    <ActionButton intent="primary" icon="plus" text="Request analysis…" disabledBecause={whyNot}>
      {(onClose) => <RequestDialog onClose={onClose} />}
    </ActionButton>
  );
  return (
    <div className="column">
      <div className="toolbar">
        {views}
        <span className="grow" />
        {request}
      </div>
      {!query.data ? (
        <NotLoaded query={query} what="the comparison" />
      ) : query.data.companies.every(({ is_own }) => is_own) ? (
        <NonIdealState
          icon="comparison"
          title="No peers to compare with"
          description="Name organisations like yours, and see how your exposure compares with theirs."
          action={request}
        />
      ) : (
        <div className="vendor-page">
          <Standing companies={query.data.companies} />
          <ComparisonView comparison={query.data} kind="peer" />
        </div>
      )}
    </div>
  );
}

function Standing({ companies }: Pick<Comparison, 'companies'>): ReactNode {
  const own = companies.find(({ is_own }) => is_own)?.score;
  const peers = companies.flatMap(({ is_own, score }) => (is_own || score === null ? [] : score));
  const average = Math.round(peers.reduce((sum, score) => sum + score, 0) / peers.length);
  const ahead = peers.filter((score) => score > (own ?? 0)).length;
  return (
    <p>
      {typeof own === 'number' && peers.length > 0 && (
        <strong>
          You score {own}, against an average of {average} for {count(peers.length, 'peer')}.{' '}
          {ahead === 0 ? 'None scores higher.' : `Higher than you: ${ahead}.`}{' '}
        </strong>
      )}
      {own === null && (
        <>
          You have no score yet: <Link to="/scans">scan your own domains</Link>.{' '}
        </>
      )}
      <span className="muted">Everyone is scored by the passive checks alone.</span>
    </p>
  );
}
