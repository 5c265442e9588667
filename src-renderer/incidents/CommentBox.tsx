import { Button, TextArea } from '@blueprintjs/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { CommentText } from '../../src-shared/incidents/incident.ts';
import { useWrite } from '../data/calls.ts';
import { useWhyNot } from '../session/current.ts';
import { toastError } from '../shell/toasts.ts';
import { useDraft } from './drafts.ts';
import { useRequest } from './requests.ts';

export function CommentBox({ id, module }: { id: string; module: ModuleKey }): ReactNode {
  const { draft, setDraft, dropSent } = useDraft(id);
  const [request, setRequest] = useRequest(id);
  const readOnlyReason = useWhyNot(write('incidents'), write(module));
  const post = useWrite('commentOnIncident');
  const input = useRef<HTMLTextAreaElement>(null);
  const { data: comment, error } = CommentText.safeParse(draft);

  useEffect(() => {
    if (request !== 'comment') return;
    setRequest(null);
    input.current?.focus();
    input.current?.setSelectionRange(input.current.textLength, input.current.textLength);
  }, [request, setRequest]);

  function send(): void {
    if (!comment || post.isPending) return;
    input.current?.blur();
    // The draft stays until the server has the comment.
    post.mutateAsync({ params: { id }, body: { comment } }).then(
      () => dropSent(draft),
      (failure: unknown) => toastError('Failed to post the comment', failure),
    );
  }

  return (
    <div className="comment-box">
      <TextArea
        fill
        rows={draft ? 3 : 1}
        inputRef={input}
        aria-label="Comment"
        placeholder={readOnlyReason ?? 'Comment… (c)'}
        disabled={readOnlyReason !== undefined}
        readOnly={post.isPending}
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) send();
          if (key === 'Escape') currentTarget.blur();
        }}
      />
      {draft && (
        <div className="row spread">
          <span className="muted">
            {error?.issues[0]?.message ?? 'Ctrl+Enter posts it. Until then it is kept as a draft.'}
          </span>
          <Button
            size="small"
            intent="primary"
            text="Post comment"
            disabled={!comment}
            loading={post.isPending}
            onClick={send}
          />
        </div>
      )}
    </div>
  );
}
