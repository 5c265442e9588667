import { AnchorButton, Callout, HTMLSelect, Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { providerAdmin, write } from '../../src-shared/contract/permissions.ts';
import { type Feed, FEED_KIND_NAMES, type FeedChange } from '../../src-shared/intel/feeds.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Url } from '../events/Hostile.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { Mark } from '../forms/Mark.tsx';
import { useWhyNot } from '../session/current.ts';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { toastError } from '../shell/toasts.ts';
import { CredentialDialog, INTERVALS, NewFeedDialog } from './FeedDialogs.tsx';
import { MailDialog } from './MailDialog.tsx';
import { Section } from './sections.tsx';

export function ConfigurationsPage(): ReactNode {
  const query = useCall('listFeeds', {});
  const whyNot = useWhyNot(write('intel'));
  const mayNotConnect = useWhyNot(providerAdmin);
  if (!query.data) return <NotLoaded query={query} what="the feeds" />;
  const { items, internet_access } = query.data;
  return (
    <div className="start-page intel-page">
      <PageTitle>Configurations</PageTitle>
      <div className="row">
        <h1 className="grow">Where intelligence comes from</h1>
        <ActionButton variant="outlined" icon="envelope" text="E-mail frequency…">
          {(onClose) => <MailDialog onClose={onClose} />}
        </ActionButton>
        <ActionButton intent="primary" icon="plus" text="Add a feed…" disabledBecause={whyNot}>
          {(onClose) => <NewFeedDialog onClose={onClose} />}
        </ActionButton>
      </div>
      {!internet_access && (
        <Callout className="form-error" intent="warning" compact>
          Internet access is off, so no public feed can be fetched. Their files can still be
          imported.{' '}
          {mayNotConnect ? (
            'A provider admin can turn it on.'
          ) : (
            <Link to="/provider/server">Turn it on in the server settings</Link>
          )}
        </Callout>
      )}
      <Feeds title="Your feeds" feeds={items.filter((it) => !it.is_public)} />
      <Feeds title="Public feeds" feeds={items.filter((it) => it.is_public)} />
    </div>
  );
}

const Feeds = ({ title, feeds }: { title: string; feeds: Feed[] }): ReactNode => (
  <Section title={title} total={feeds.length}>
    <table className="plain-table intel-feeds" aria-label={title}>
      <thead>
        <tr>
          {[
            'Feed',
            feeds[0]?.is_public ? 'Terms' : 'Address',
            'Fetched',
            'Last run',
            'Actions',
          ].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {feeds.map((feed) => (
          <FeedRow key={feed.id} feed={feed} />
        ))}
      </tbody>
    </table>
  </Section>
);

function FeedRow({ feed }: { feed: Feed }): ReactNode {
  const { id, name, enabled, job_id } = feed;
  const params = { id };
  const whyNot = useWhyNot(write('intel'));
  const { mutate: change } = useWrite('changeFeed');
  const { mutate: fetchNow } = useWrite('fetchFeed');
  const { mutateAsync: remove } = useWrite('removeFeed');
  const save = (body: FeedChange): void =>
    change({ params, body }, { onError: (error) => toastError('Not changed', error) });
  const whyNotNow = whyNot ?? (job_id ? 'It is being fetched.' : undefined);
  return (
    <tr>
      <td title={whyNot}>
        <Switch
          label={name}
          checked={enabled}
          disabled={whyNot !== undefined}
          onChange={() => save({ enabled: !enabled })}
        />
        <div className="muted">{feed.gives ?? FEED_KIND_NAMES[feed.kind]}</div>
      </td>
      <td>
        {feed.terms}
        <div className="muted">
          <Url url={feed.terms_url ?? feed.url} />
        </div>
      </td>
      <td title={whyNot}>
        <HTMLSelect
          minimal
          aria-label={`How often ${name} is fetched`}
          disabled={whyNot !== undefined}
          options={INTERVALS.filter(({ value }) => Number(value) >= feed.least_hours)}
          value={feed.hours}
          onChange={({ currentTarget }) =>
            save({ hours: INTERVALS.find(({ value }) => value === currentTarget.value)?.hours })
          }
        />
      </td>
      <td>
        <LastRun feed={feed} />
      </td>
      <td>
        {enabled && (
          <AnchorButton
            variant="minimal"
            size="small"
            text="Fetch now"
            title={whyNotNow}
            disabled={whyNotNow !== undefined}
            onClick={() =>
              fetchNow({ params }, { onError: (error) => toastError('Not fetched', error) })
            }
          />
        )}
        {feed.takes_credential && (
          <ActionButton variant="minimal" text="Credential…" disabledBecause={whyNot}>
            {(onClose) => <CredentialDialog feed={feed} onClose={onClose} />}
          </ActionButton>
        )}
        {!feed.is_public && (
          <ActionButton variant="minimal" text="Remove…" disabledBecause={whyNot}>
            {(onClose) => (
              <Confirm action="Remove" onConfirm={() => remove({ params })} onClose={onClose}>
                Remove {name}? What it has brought stays.
              </Confirm>
            )}
          </ActionButton>
        )}
      </td>
    </tr>
  );
}

function LastRun({ feed }: { feed: Feed }): ReactNode {
  const { failure, last_run_at, last_success_at, next_run_at, read, created, invalid } = feed;
  if (feed.job_id) return <Mark tone="neutral" text="Fetching…" />;
  if (!last_run_at && !failure) return <span className="muted">Never</span>;
  const refused = invalid ? `, ${formatNumber(invalid)} refused` : '';
  const counts = `${formatNumber(read)} read, ${formatNumber(created)} new${refused}`;
  return (
    <>
      <Mark tone={failure ? 'bad' : 'good'} text={failure ? 'Failed' : 'Worked'} />{' '}
      {last_run_at && <Time at={last_run_at} />}
      <div className={failure ? 'danger' : 'muted'}>
        {failure ? displayEvidence(failure) : read + invalid > 0 ? counts : 'Nothing had changed'}
      </div>
      {failure && last_success_at && (
        <div className="muted">
          Its data from <Time at={last_success_at} /> is kept.
        </div>
      )}
      {next_run_at && (
        <div className="muted">
          Next <Time at={next_run_at} />
        </div>
      )}
    </>
  );
}
