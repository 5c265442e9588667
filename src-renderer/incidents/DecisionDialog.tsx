import './incident.css';
import {
  Button,
  Icon,
  Callout,
  Dialog,
  DialogBody,
  DialogFooter,
  FormGroup,
  TextArea,
} from '@blueprintjs/core';
import { type ReactNode, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { CommentText } from '../../src-shared/incidents/incident.ts';
import { useExtras } from '../comments/extras.ts';
import { useCommentOptions } from '../comments/options.ts';
import { useOrganisation } from '../session/current.ts';
import { useDraft } from './drafts.ts';

export interface DecisionProps {
  title: string;
  /** The customers that it concerns, where that is not just the window's organisation. */
  whose?: ReactNode;
  /** What its button says. */
  action: string;
  /** The comment is kept under this until it has been saved. */
  draftKey: string;
  /** That draft may have been written for other records, so it is sent only if it is asked for. */
  offersDraft?: boolean;
  needsComment?: boolean;
  /** Whether one of its own fields takes the focus. If not, the button does. */
  hasFields?: boolean;
  disabledBecause?: string | undefined;
  /** Resolves to whether the comment was saved. If it throws, the dialog shows why. */
  onSubmit: (comment: string | undefined) => Promise<boolean>;
  onClose: () => void;
  children?: ReactNode;
  /** Comes after the comment. */
  note?: ReactNode;
}

/** A short decision, with a comment on it. Enter makes it, or Ctrl+Enter from the comment. */
export function DecisionDialog(props: DecisionProps): ReactNode {
  const { needsComment, disabledBecause, onClose } = props;
  const id = useId();
  const hasOwnKey = useRef(false);
  const { organization } = useOrganisation();
  // A decision's comment has the default readers and no files, so it leaves such a draft alone.
  const [{ internal, files }] = useExtras(props.draftKey);
  const isSetApart = internal !== undefined || files.length > 0;
  const kept = useDraft(isSetApart ? `${props.draftKey} decision` : props.draftKey);
  const [isTaken, setTaken] = useState(!props.offersDraft);
  const draft = isTaken ? kept.draft : '';
  const isInternal = useCommentOptions()?.internal_by_default && !props.whose;
  const [fault, setFault] = useState<string>();
  const [refused, setRefused] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  async function submit(): Promise<void> {
    if (isBusy || disabledBecause) return;
    const comment = needsComment || draft.trim() ? CommentText.safeParse(draft) : undefined;
    setFault(comment?.error?.issues[0]?.message);
    if (comment?.error) return;
    setBusy(true);
    try {
      if (await props.onSubmit(comment?.data)) kept.dropSent(draft);
    } catch (error) {
      setRefused(messageOf(error));
    }
    setBusy(false);
  }

  const objection = disabledBecause ?? refused;
  // Blueprint's own portal opens a moment later, by when a fast typist's next key has gone astray.
  return createPortal(
    <div className="bp6-portal decision">
      <Dialog
        isOpen
        usePortal={false}
        lazy={false}
        title={props.title}
        autoFocus={false}
        transitionDuration={0}
        onClose={onClose}
      >
        <form
          noValidate
          // The Enter that opened it is still down, and Blueprint's button acts when a key comes up.
          onKeyDownCapture={(event) => {
            if (!event.repeat) hasOwnKey.current = true;
            else if (!hasOwnKey.current) event.preventDefault();
          }}
          onKeyUpCapture={(event) => hasOwnKey.current || event.stopPropagation()}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === 'Enter' && (ctrlKey || metaKey) && void submit()
          }
          onSubmit={(event) => {
            event.preventDefault();
            void submit();
          }}
        >
          <DialogBody>
            <p className="decision-whose">
              <Icon icon="office" size={14} className="muted centred" />{' '}
              {props.whose ?? organization.name}
            </p>
            {objection && (
              <Callout className="form-error" intent="danger" compact role="alert">
                {objection}
              </Callout>
            )}
            {props.children}
            <FormGroup
              label="Comment"
              labelFor={id}
              labelInfo={`(${needsComment ? 'required' : 'optional'}${isInternal ? ', internal' : ''})`}
              intent={fault ? 'danger' : 'none'}
              helperText={fault}
            >
              <TextArea
                id={id}
                fill
                rows={3}
                value={draft}
                onChange={({ target }) => {
                  setTaken(true);
                  kept.setDraft(target.value);
                }}
              />
              {!isTaken && kept.draft && (
                <Button
                  className="decision-draft"
                  variant="minimal"
                  size="small"
                  icon="history"
                  ellipsizeText
                  text={`Use the unsent comment “${kept.draft.slice(0, 100)}”`}
                  onClick={() => setTaken(true)}
                />
              )}
            </FormGroup>
            {props.note && <div className="muted">{props.note}</div>}
          </DialogBody>
          <DialogFooter
            actions={
              <>
                <Button text="Cancel" onClick={onClose} />
                <Button
                  type="submit"
                  intent="primary"
                  text={props.action}
                  autoFocus={!props.hasFields}
                  loading={isBusy}
                  disabled={disabledBecause !== undefined}
                />
              </>
            }
          />
        </form>
      </Dialog>
    </div>,
    document.body,
  );
}
