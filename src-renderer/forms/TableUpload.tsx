import './forms.css';
import { Button, Callout, Dialog, DialogBody, DialogFooter, FileInput } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { RowOutcome } from '../../src-shared/assets/asset.ts';
import { Mark, type Tone } from './Mark.tsx';

export const TABLE_FILES = '.csv,.tsv,.txt,.xlsx,.jsonl,.gz';

export const ROW_OUTCOMES: Record<RowOutcome, { tone: Tone; text: string }> = {
  uploaded: { tone: 'good', text: 'Uploaded' },
  duplicate: { tone: 'neutral', text: 'Duplicate' },
  invalid: { tone: 'bad', text: 'Invalid' },
  failed: { tone: 'warning', text: 'Failed' },
};

interface Props<Result> {
  title: string;
  className?: string;
  /** Says which columns the file takes. */
  children: ReactNode;
  example?: string;
  /** The file field's name. */
  label: string;
  /** The button that sends the file. Without one, each file goes as soon as it is chosen. */
  action?: string;
  mostBytes: number;
  tooLarge: () => Error;
  upload: (body: Uint8Array<ArrayBuffer>) => Promise<Result>;
  onUploaded?: () => void;
  results?: (result: Result) => ReactNode;
  onClose: () => void;
}

/** Takes a CSV or Excel file, and shows what became of its rows. */
export function TableUpload<Result>(props: Props<Result>): ReactNode {
  const { title, className, children, example, label, action, results, onClose } = props;
  const [file, setFile] = useState<File>();
  const { mutate, data, error, isPending } = useMutation({
    async mutationFn(chosen: File) {
      if (chosen.size > props.mostBytes) throw props.tooLarge();
      return props.upload(new Uint8Array(await chosen.arrayBuffer()));
    },
    onSuccess: () => props.onUploaded?.(),
  });
  const shown = data && results?.(data);
  const isAsking = !(action && shown);
  function choose(input: HTMLInputElement): void {
    const chosen = input.files?.[0];
    setFile(chosen);
    if (chosen && !action) mutate(chosen);
    // The same file can be chosen again, once it has been mended.
    input.value = '';
  }
  return (
    <Dialog
      isOpen
      title={title}
      className={className}
      canOutsideClickClose={false}
      onClose={onClose}
    >
      <DialogBody className="stack">
        {error && (
          <Callout intent="danger" compact role="alert">
            {error.message}
          </Callout>
        )}
        {isAsking && (
          <>
            <p>{children}</p>
            {example && <pre className="upload-example mono">{example}</pre>}
            <FileInput
              fill
              disabled={isPending}
              text={isPending && !action ? 'Adding…' : (file?.name ?? 'Choose a file…')}
              hasSelection={Boolean(file)}
              inputProps={{ 'aria-label': label, accept: TABLE_FILES }}
              onInputChange={({ currentTarget }) => choose(currentTarget)}
            />
          </>
        )}
        {shown}
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text={shown ? 'Done' : 'Cancel'} onClick={onClose} />
            {action && isAsking && (
              <Button
                intent="primary"
                text={action}
                disabled={!file}
                title={file ? undefined : 'Choose a file first.'}
                loading={isPending}
                onClick={() => file && mutate(file)}
              />
            )}
          </>
        }
      />
    </Dialog>
  );
}

interface RowProps {
  line: number | null | undefined;
  subject: ReactNode;
  outcome: RowOutcome;
  /** Why, or what it became. */
  children: ReactNode;
}

export const UploadedLine = ({ line, subject, outcome, children }: RowProps): ReactNode => (
  <tr>
    <td className="whole muted">Line {line}</td>
    <td>
      {subject}
      <div className="muted">{children}</div>
    </td>
    <td className="whole">
      <Mark {...ROW_OUTCOMES[outcome]} />
    </td>
  </tr>
);
