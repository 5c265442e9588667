import '../scans/scans.css';
import './vendors.css';
import { AnchorButton, Button, Callout, HTMLSelect, NonIdealState } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { Navigate } from 'react-router';
import { userIdOf } from '../../src-shared/session/state.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import {
  NewAnswer,
  type Portal,
  type PortalDomain,
} from '../../src-shared/vendors/portal-calls.ts';
import { VENDOR_PORTAL } from '../../src-shared/vendors/paths.ts';
import { FORMULA } from '../../src-shared/vendors/score.ts';
import { ANSWER_NAMES, type Finding, Stance } from '../../src-shared/vendors/vendor.ts';
import { apiFor, callQuery } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { Copyable } from '../forms/Copyable.tsx';
import { SelectField, TextField } from '../forms/fields.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Mark } from '../forms/Mark.tsx';
import { useHost } from '../host/state.ts';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { tellHost, toastError } from '../shell/toasts.ts';
import { FindingCard } from './FindingCard.tsx';
import { RatingPanel } from './Score.tsx';

const PAGE = 25;
/** A vendor's user hears none of the customer's changes, so the page asks. */
const LOOK_INTERVAL = { usual: 30 * SECOND, rescanning: 2 * SECOND };

const api = apiFor(undefined);
const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey: [undefined] });

export function VendorPortalPage(): ReactNode {
  const userId = userIdOf(useHost('session'));
  return userId ? (
    <Portals key={userId} />
  ) : (
    <Navigate replace to={`/login?redirectTo=${VENDOR_PORTAL}`} />
  );
}

function Portals(): ReactNode {
  const query = useQuery(callQuery(undefined, 'listPortals', {}));
  const [chosen, choose] = useState<string>();
  if (!query.data) return <NotLoaded query={query} what="the portal" />;
  const { items } = query.data;
  const portal = items.find(({ id }) => id === chosen) ?? items[0];
  return (
    <main className="vendor-portal">
      <PageTitle>Vendor portal</PageTitle>
      <div className="row">
        <h1 className="grow">
          {portal ? `${portal.name}, as ${portal.client} sees it` : 'Vendor portal'}
        </h1>
        {items.length > 1 && (
          <HTMLSelect
            aria-label="Client"
            value={portal?.id}
            options={items.map(({ id, name, client }) => ({
              value: id,
              label: `${client}: ${name}`,
            }))}
            onChange={({ currentTarget }) => choose(currentTarget.value)}
          />
        )}
        <Button variant="minimal" text="Log out" onClick={() => tellHost('signOut', null)} />
      </div>
      {portal ? (
        <Assessed key={portal.id} portal={portal} />
      ) : (
        <NonIdealState
          icon="lock"
          title="Nothing is shared with you"
          description="Ask your client for an invitation."
        />
      )}
    </main>
  );
}

function Assessed({ portal }: { portal: Portal }): ReactNode {
  const { id, client, is_paused } = portal;
  const [page, setPage] = useState(1);
  const findings = callQuery(undefined, 'listPortalFindings', {
    params: { id },
    query: { page, limit: PAGE },
  });
  const query = useQuery({
    ...findings,
    async queryFn() {
      const found = await findings.queryFn();
      // The score follows from the findings.
      void queryClient.invalidateQueries({ queryKey: [undefined, 'listPortals'] });
      return found;
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      LOOK_INTERVAL[
        state.data?.items.some((it) => it.state === 'rescanning') ? 'rescanning' : 'usual'
      ],
  });
  const whyNot = is_paused ? `${client} has paused this assessment.` : undefined;
  const total = query.data?.total ?? 0;
  return (
    <>
      <section>
        {whyNot && (
          <Callout className="form-error" compact>
            {whyNot}
          </Callout>
        )}
        <RatingPanel rating={portal} />
        <p className="muted">{FORMULA}</p>
      </section>
      <section aria-label="Active checks">
        <h2 className="label">Active checks</h2>
        {portal.domains.map((it) => (
          <Consent key={it.domain} portal={portal} domain={it} />
        ))}
      </section>
      <section aria-label="Findings">
        <h2 className="label">Findings</h2>
        {!query.data && <NotLoaded query={query} what="the findings" />}
        {query.data && total === 0 && (
          <p className="muted">Nothing was found in what was checked.</p>
        )}
        {query.data?.items.map((it) => (
          <FindingCard key={it.id} finding={it}>
            {it.state !== 'closed' && <Responses id={id} finding={it} whyNot={whyNot} />}
          </FindingCard>
        ))}
        {total > PAGE && (
          <div className="row end">
            <Button text="Previous" disabled={page === 1} onClick={() => setPage(page - 1)} />
            Page {page} of {Math.ceil(total / PAGE)}
            <Button text="Next" disabled={page * PAGE >= total} onClick={() => setPage(page + 1)} />
          </div>
        )}
      </section>
    </>
  );
}

function Consent({ portal, domain: it }: { portal: Portal; domain: PortalDomain }): ReactNode {
  const { domain, consent, record } = it;
  const action = consent ? 'Withdraw' : 'Consent';
  const set = (): Promise<void> =>
    api('setVendorConsent', {
      params: { id: portal.id },
      body: { domain, consents: !consent },
    }).then(refresh);
  return (
    <div className="row">
      <span className="mono">{domain}</span>
      <Mark
        tone={consent ? 'good' : 'neutral'}
        text={consent ? `${consent.by} consented` : 'Passive checks only'}
      />
      <ActionButton variant="minimal" intent="primary" text={`${action}…`}>
        {(onClose) => (
          <Confirm action={action} onConfirm={set} onClose={onClose}>
            <p>
              {consent
                ? `Go back to passive checks of ${domain}?`
                : `Let ${portal.client} also try the common ports, old TLS versions ` +
                  `and API paths of ${domain} and the names under it? ` +
                  'The checks only observe, and you can withdraw at any time.'}
            </p>
            {!consent && record && (
              <div className="stack">
                <p>To show that the domain is yours, first publish this TXT record:</p>
                <Copyable value={record.name} what="the name" />
                <Copyable value={record.text} what="the text" />
              </div>
            )}
          </Confirm>
        )}
      </ActionButton>
    </div>
  );
}

function Responses(props: { id: string; finding: Finding; whyNot: string | undefined }): ReactNode {
  const { id, finding, whyNot } = props;
  const params = { id, finding_id: finding.id };
  const rescan = useMutation({
    mutationFn: () => api('askForRescan', { params }).then(refresh),
    onError: (error) => toastError('Could not rescan', error),
  });
  const whyNoRescan =
    whyNot ?? (finding.state === 'rescanning' ? 'It is being rescanned.' : undefined);
  return (
    <>
      <ActionButton variant="outlined" icon="chat" text="Answer…" disabledBecause={whyNot}>
        {(onClose) => (
          <AnswerDialog
            title={finding.title}
            onClose={onClose}
            onSend={(body) => api('answerFinding', { params, body }).then(refresh).then(onClose)}
          />
        )}
      </ActionButton>
      <AnchorButton
        size="small"
        variant="outlined"
        icon="refresh"
        text="Ask for a rescan"
        disabled={whyNoRescan !== undefined || rescan.isPending}
        title={whyNoRescan}
        onClick={() => rescan.mutate()}
      />
    </>
  );
}

function AnswerDialog(props: {
  title: string;
  onSend: (answer: NewAnswer) => Promise<void>;
  onClose: () => void;
}): ReactNode {
  const form = useForm({
    resolver: zodResolver(NewAnswer),
    defaultValues: { kind: Stance.enum['will-fix'], text: '' },
  });
  return (
    <FormDialog
      title={props.title}
      action="Send"
      form={form}
      onSubmit={props.onSend}
      onClose={props.onClose}
    >
      <SelectField
        name="kind"
        label="Answer"
        choices={Stance.options.map((value) => ({ value, label: ANSWER_NAMES[value] }))}
      />
      <TextField
        name="text"
        label="Details"
        rows={4}
        help="An answer changes no score. A rescan that finds the fix does."
      />
    </FormDialog>
  );
}
