import './assistant.css';
import { Button, Callout, Spinner, Tag } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useForm } from 'react-hook-form';
import { Link } from 'react-router';
import { Feedback, type Summary, type SummarySubject } from '../../src-shared/assistant/calls.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { TextField } from '../forms/fields.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { routeIn, useOrganisation } from '../session/current.ts';
import { copyText, toastError } from '../shell/toasts.ts';

const SMALL = { variant: 'minimal', size: 'small' } as const;

export default function SummaryPanel({ subject }: { subject: SummarySubject }): ReactNode {
  const request = useWrite('requestSummary');
  const cancel = useWrite('cancelJob');
  const ask = (afresh: boolean): void => request.mutate({ body: { ...subject, afresh } });
  const askAtFirst = useEffectEvent(() => ask(false));
  useEffect(() => askAtFirst(), []);
  const params = { id: request.data?.id ?? '' };
  const { data: summary, error } = useCall(
    'getSummary',
    { params },
    { enabled: request.isSuccess },
  );
  const failure = (request.error ?? error ?? summary?.problem)?.message;
  const isWriting = !failure && !(summary && isFinished(summary));
  return (
    <>
      <div className="row">
        <Tag minimal icon="predictive-analysis">
          Written by AI
        </Tag>
        <span className="muted grow">{summary && `Model: ${summary.model}`}</span>
        {isWriting && <Spinner size={14} aria-label="Writing" />}
        {isWriting && summary && (
          <Button {...SMALL} text="Stop" onClick={() => cancel.mutate({ params })} />
        )}
        {!isWriting && (
          <Button {...SMALL} icon="refresh" text="Write again" onClick={() => ask(true)} />
        )}
      </div>
      {summary?.text && (
        <p className="ai-summary-text" aria-busy={isWriting}>
          {displayEvidence(summary.text)}
        </p>
      )}
      {summary?.state === 'cancelled' && <p className="muted">It was stopped before the end.</p>}
      {failure && (
        <Callout compact intent="danger" role="alert">
          {displayEvidence(failure)}
        </Callout>
      )}
      {summary?.state === 'done' && <Rating summary={summary} />}
      {summary && <Sources summary={summary} />}
    </>
  );
}

function Rating({ summary: { id, helpful, text, model } }: { summary: Summary }): ReactNode {
  const { mutate, mutateAsync } = useWrite('rateSummary');
  const form = useForm({
    resolver: zodResolver(Feedback),
    defaultValues: { helpful: false, comment: '' },
  });
  const params = { id };
  const onError = (error: Error): void =>
    toastError('Unable to record your response. Try again.', error);
  return (
    <div className="row">
      <span className="muted grow">It can be wrong: check the sources.</span>
      <Button
        {...SMALL}
        icon="duplicate"
        aria-label="Copy the summary"
        onClick={() =>
          copyText(`Written by AI (${model}): ${displayEvidence(text)}`, 'the summary')
        }
      />
      <Button
        {...SMALL}
        icon="thumbs-up"
        aria-label="Helpful"
        active={helpful === true}
        aria-pressed={helpful === true}
        onClick={() => mutate({ params, body: { helpful: true } }, { onError })}
      />
      <ActionButton
        {...SMALL}
        icon="thumbs-down"
        aria-label="Not helpful"
        active={helpful === false}
      >
        {(onClose) => (
          <FormDialog
            title="What was wrong with it?"
            action="Send feedback"
            form={form}
            onSubmit={(body) => mutateAsync({ params, body }).then(onClose)}
            onClose={onClose}
          >
            <TextField
              name="comment"
              label="Comment"
              help="Your admins see it. The model does not."
            />
          </FormDialog>
        )}
      </ActionButton>
    </div>
  );
}

function Sources({ summary: { sources, sent } }: { summary: Summary }): ReactNode {
  const { org_id } = useOrganisation();
  return (
    <>
      <details open={sources.length <= 5}>
        <summary className="muted">Sources</summary>
        <ol>
          {sources.map(({ label, path }) => (
            <li key={path}>
              <Link to={routeIn(org_id, path)}>{displayEvidence(label)}</Link>
            </li>
          ))}
        </ol>
      </details>
      {sent && (
        <details>
          <summary className="muted">What was sent</summary>
          <pre className="ai-summary-sent mono" tabIndex={0}>
            {displayEvidence(sent)}
          </pre>
        </details>
      )}
    </>
  );
}
