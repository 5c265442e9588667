import '../comments/comments.css';
import './incident.css';
import { Button, SegmentedControl, Tag } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { COMMENT_CALLS } from '../../src-shared/comments/calls.ts';
import {
  ATTACHMENT_TYPES,
  attachmentTooLarge,
  attachmentTypeOf,
  type CommentSubject,
  MOST_ATTACHMENT_BYTES,
  MOST_ATTACHMENTS,
} from '../../src-shared/comments/comment.ts';
import { mentionedIn } from '../../src-shared/comments/mentions.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { CommentText, type Incident } from '../../src-shared/incidents/incident.ts';
import { whyFrozen } from '../../src-shared/incidents/lifecycle.ts';
import { formatBytes } from '../../src-shared/text/count.ts';
import { useExtras } from '../comments/extras.ts';
import { MentionInput } from '../comments/MentionInput.tsx';
import { useCommentOptions, useMentionable } from '../comments/options.ts';
import { useCall, writeOnce } from '../data/calls.ts';
import { TRY_AGAIN } from '../data/failures.ts';
import { ask } from '../host/bridge.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { toastError } from '../shell/toasts.ts';
import { useDraft } from './drafts.ts';
import { useRequest } from './requests.ts';

interface Props {
  kind?: CommentSubject;
  id: string;
  module: ModuleKey;
  /** What the list of unsent changes calls a record that is no incident. */
  name?: string;
}

export function CommentBox({ kind = 'incident', id, module, name = 'An event' }: Props): ReactNode {
  const { org_id, organization } = useOrganisation();
  const { draft, setDraft, dropSent } = useDraft(id);
  const [{ files, ...chosen }, changeExtras] = useExtras(id);
  const [request, setRequest] = useRequest(id);
  const incident: Incident | undefined = useCall(
    'getIncident',
    { params: { id } },
    { enabled: kind === 'incident' },
  ).data;
  const readOnlyReason =
    useWhyNot(write(`${kind}s`), write(module)) ?? (incident && whyFrozen(incident));
  const options = useCommentOptions();
  const internal = chosen.internal ?? options?.internal_by_default;
  const people = useMentionable(internal ?? false);
  const input = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const { data: comment, error } = CommentText.safeParse(draft);

  useEffect(() => {
    if (request !== 'comment') return;
    setRequest(null);
    input.current?.focus();
    input.current?.setSelectionRange(input.current.textLength, input.current.textLength);
  }, [request, setRequest]);

  const upload = useMutation({
    async mutationFn(picked: File[]) {
      if (files.length + picked.length > MOST_ATTACHMENTS)
        throw refusal('too_large', `A comment takes at most ${MOST_ATTACHMENTS} files.`);
      for (const file of picked) {
        attachmentTypeOf(file.name);
        if (file.size > MOST_ATTACHMENT_BYTES) throw attachmentTooLarge(file.name);
      }
      for (const file of picked) {
        const body = new Uint8Array(await file.arrayBuffer());
        const sent = { params: { id }, query: { name: file.name }, body };
        const stored = await writeOnce(org_id, COMMENT_CALLS[kind].upload, sent);
        changeExtras((it) => ({ ...it, files: [...it.files, stored] }));
      }
    },
    onError: (failure) => toastError('File upload failed', failure, TRY_AGAIN),
  });

  // The draft stays until the server, or the outbox, has the comment.
  const post = useMutation({
    async mutationFn(text: string) {
      await ask('submit', {
        kind: 'comment',
        subject_kind: kind,
        org_id,
        subject_id: id,
        label: `${incident?.incident_display_id ?? name} · ${organization.name}`,
        body: { comment: text, internal, attachments: files.map((file) => file.id) },
      });
      dropSent(draft);
      changeExtras(() => ({ files: [] }));
    },
    onError: (failure) => toastError('Failed to post the comment', failure),
  });

  function send(): void {
    if (!comment || post.isPending || upload.isPending) return;
    input.current?.blur();
    post.mutate(comment);
  }

  const audience = internal ? `Hidden from ${organization.name}` : `Seen by ${organization.name}`;
  const mentioned =
    internal && draft.includes('@') ? mentionedIn(draft, options?.people ?? []) : [];
  const leftOut = mentioned.find(({ is_staff }) => !is_staff);
  const isInUse = Boolean(draft) || files.length > 0 || upload.isPending;
  return (
    <div className="comment-box" data-internal={isInUse && internal}>
      <MentionInput
        label="Comment"
        input={input}
        people={people}
        placeholder={readOnlyReason ?? `${internal ? 'Internal comment' : 'Comment'}… (c)`}
        disabled={readOnlyReason !== undefined}
        readOnly={post.isPending}
        value={draft}
        onChange={setDraft}
        onSubmit={send}
        onEscape={() => input.current?.blur()}
        onFiles={upload.mutate}
      />
      {files.length > 0 && (
        <div className="row wrap">
          {files.map((file) => (
            <Tag
              key={file.id}
              minimal
              icon="paperclip"
              onRemove={() =>
                changeExtras((it) => ({
                  ...it,
                  files: it.files.filter((other) => other.id !== file.id),
                }))
              }
            >
              {file.name}
            </Tag>
          ))}
        </div>
      )}
      {isInUse && (
        <>
          <div className="row">
            {options?.can_be_internal && (
              <SegmentedControl
                size="small"
                aria-label="Who can read it"
                options={[{ value: 'Internal' }, { value: 'Shared' }]}
                value={internal ? 'Internal' : 'Shared'}
                onValueChange={(value) =>
                  changeExtras((it) => ({ ...it, internal: value === 'Internal' }))
                }
              />
            )}
            <Button
              variant="minimal"
              size="small"
              icon="paperclip"
              text="Attach"
              title={`${ATTACHMENT_TYPES.join(', ')}; up to ${formatBytes(MOST_ATTACHMENT_BYTES)} each`}
              loading={upload.isPending}
              onClick={() => picker.current?.click()}
            />
            <input
              ref={picker}
              hidden
              multiple
              type="file"
              name="attachments"
              accept={ATTACHMENT_TYPES.map((type) => `.${type}`).join()}
              onChange={({ target }) => {
                upload.mutate([...(target.files ?? [])]);
                target.value = '';
              }}
            />
            <span className="grow" />
            <Button
              size="small"
              intent="primary"
              text="Post comment"
              disabled={!comment || upload.isPending}
              loading={post.isPending}
              onClick={send}
            />
          </div>
          <span className="muted">
            {error?.issues[0]?.message ??
              (leftOut &&
                `${leftOut.name} cannot read an internal comment, and will not be told.`) ??
              `${options?.internal_by_default ? `${audience}. ` : ''}Markdown and @mentions. Ctrl+Enter posts it.`}
          </span>
        </>
      )}
    </div>
  );
}
