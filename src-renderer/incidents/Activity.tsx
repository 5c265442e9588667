import './incident.css';
import { Button, Tag } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { trailSentence } from '../../src-shared/activity/trail-wording.ts';
import { COMMENT_CALLS, type TrailEntry } from '../../src-shared/comments/calls.ts';
import { type CommentSubject, hasTimeline } from '../../src-shared/comments/comment.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { Comment } from '../comments/Comment.tsx';
import { useCall } from '../data/calls.ts';
import { useHost } from '../host/state.ts';
import { UnsentItem } from '../offline/UnsentItem.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';

interface Subject {
  kind: CommentSubject;
  id: string;
}

export function Activity({
  kind = 'incident',
  id,
}: {
  kind?: CommentSubject;
  id: string;
}): ReactNode {
  const title = hasTimeline(kind) ? 'Comments' : 'Activity';
  return (
    <section aria-label={title}>
      <h2 className="label">{title}</h2>
      <Waiting id={id} />
      <ActivityPage kind={kind} id={id} page={1} />
    </section>
  );
}

const Waiting = ({ id }: { id: string }): ReactNode =>
  useHost('unsent')
    .filter(({ is_late, write }) => is_late && write.subject_id === id)
    .toReversed()
    .map((entry) => <UnsentItem key={entry.id} entry={entry} />);

function ActivityPage({ kind, id, page }: Subject & { page: number }): ReactNode {
  const query = useCall(COMMENT_CALLS[kind].list, { params: { id }, query: { page } });
  const [showsOlder, showOlder] = useState(false);
  if (!query.data)
    return (
      <NotLoaded
        query={query}
        what={hasTimeline(kind) ? 'the comments' : 'the activity'}
        lines={2}
      />
    );
  const { items, total, limit } = query.data;
  return (
    <>
      {total === 0 && (
        <span className="muted">No {hasTimeline(kind) ? '' : 'changes or '}comments yet.</span>
      )}
      {items.map((entry) => (
        <Entry key={entry.id} kind={kind} id={id} entry={entry} />
      ))}
      {showsOlder && <ActivityPage kind={kind} id={id} page={page + 1} />}
      {!showsOlder && total > page * limit && (
        <Button variant="minimal" size="small" text="Show older" onClick={() => showOlder(true)} />
      )}
    </>
  );
}

function Entry({ kind, id, entry }: Subject & { entry: TrailEntry }): ReactNode {
  const { comment, comment_facts: facts, details } = entry;
  const state = facts?.deleted_at ? ' (deleted)' : facts?.edited_at ? ' (edited)' : '';
  return (
    <div className="activity">
      <div className="row spread">
        <span className="grow">
          <strong>{entry.user_name ?? 'Picket'}</strong>{' '}
          {displayEvidence(trailSentence(kind, entry))}
          {entry.action === 'commented' && <span className="muted">{state}</span>}{' '}
          {facts?.internal && (
            <Tag
              minimal
              intent="warning"
              htmlTitle="Only the provider's and the MSSP's staff see this"
            >
              Internal
            </Tag>
          )}
        </span>
        <Time at={entry.created_at} />
      </div>
      {comment && facts && (
        <Comment kind={kind} subjectId={id} authorId={entry.user_id} text={comment} facts={facts} />
      )}
      {facts && details.old && (
        <details className="comment-earlier">
          <summary>Before and after</summary>
          <p className="prose">
            <del>{displayEvidence(details.old)}</del>
          </p>
          <p className="prose">{displayEvidence(details.new ?? '')}</p>
        </details>
      )}
    </div>
  );
}
