import {
  Button,
  Dialog,
  DialogBody,
  DialogFooter,
  FormGroup,
  Radio,
  RadioGroup,
  TextArea,
} from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { CommentText, type Incident } from '../../src-shared/incidents/incident.ts';
import { CLOSE_REASONS, CloseReason } from '../../src-shared/incidents/lifecycle.ts';
import { count } from '../../src-shared/text/count.ts';
import { useDraft } from './drafts.ts';
import type { Edit } from './edits.ts';

interface Props {
  incident: Incident;
  /** Resolves to whether the edit was saved. */
  onSubmit: (edit: Edit) => Promise<boolean>;
  onClose: () => void;
}

export function CloseDialog({ incident, onSubmit, onClose }: Props): ReactNode {
  const [reason, setReason] = useState<CloseReason>('resolved');
  const { draft, setDraft, dropSent } = useDraft(incident.incident_id);
  const [fault, setFault] = useState<string>();
  const { needsComment } = CLOSE_REASONS[reason];

  function submit(): void {
    const comment = needsComment || draft.trim() ? CommentText.safeParse(draft) : undefined;
    if (comment?.error) return setFault(comment.error.issues[0]?.message);
    onClose();
    void onSubmit({ status: 'closed', close_reason: reason, comment: comment?.data }).then(
      (saved) => saved && dropSent(draft),
    );
  }

  return (
    <Dialog
      isOpen
      title={`Close ${incident.incident_display_id}`}
      autoFocus={false}
      transitionDuration={0}
      onClose={onClose}
    >
      <form
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === 'Enter' && (ctrlKey || metaKey) && submit()
        }
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <DialogBody>
          <RadioGroup
            inline
            label="Reason"
            selectedValue={reason}
            onChange={({ currentTarget }) => setReason(CloseReason.parse(currentTarget.value))}
          >
            {CloseReason.options.map((value) => (
              <Radio
                key={value}
                value={value}
                label={CLOSE_REASONS[value].name}
                autoFocus={value === 'resolved'}
              />
            ))}
          </RadioGroup>
          <FormGroup
            label="Comment"
            labelFor="closing-comment"
            labelInfo={needsComment ? '(required)' : '(optional)'}
            intent={fault ? 'danger' : 'none'}
            helperText={fault}
          >
            <TextArea
              id="closing-comment"
              fill
              rows={3}
              value={draft}
              onChange={({ target }) => setDraft(target.value)}
            />
          </FormGroup>
          <span className="muted">
            This also closes its {incident.events === 1 ? 'event' : count(incident.events, 'event')}
            . If the finding is seen again, the incident{' '}
            {reason === 'resolved' ? 'reopens' : 'stays closed'}.
          </span>
        </DialogBody>
        <DialogFooter
          actions={
            <>
              <Button text="Cancel" onClick={onClose} />
              <Button type="submit" intent="primary" text="Close incident" />
            </>
          }
        />
      </form>
    </Dialog>
  );
}
