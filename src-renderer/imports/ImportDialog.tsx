import { Button, Callout, Dialog, DialogBody, DialogFooter, ProgressBar } from '@blueprintjs/core';
import { skipToken, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import type { ReadOptions } from '../../src-shared/imports/import.ts';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { count, formatBytes } from '../../src-shared/text/count.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { apiFor, useWrite } from '../data/calls.ts';
import { choicesOrAll, Picker } from '../forms/Picker.tsx';
import { useOrganisation } from '../session/current.ts';
import { ImportResult } from './ImportResult.tsx';
import { Preview } from './Preview.tsx';

interface Props {
  file: File;
  /** How many more files follow this one. */
  waiting: number;
  onClose: () => void;
}

/** Uploads a file, shows how it is understood, and imports it if the analyst agrees. */
export function ImportDialog({ file, waiting, onClose }: Props): ReactNode {
  const { org_id, organization } = useOrganisation();
  const api = apiFor(org_id);
  const attempt = useId();
  const [uploaded, setUploaded] = useState(0);
  const [options, setOptions] = useState<ReadOptions>({});
  const start = useWrite('startImport');

  // Closing the dialog aborts the upload. A finished one is never fetched again.
  const once = { staleTime: 'static', gcTime: 0, retry: false } as const;
  const upload = useQuery({
    ...once,
    queryKey: ['upload', attempt],
    queryFn: ({ signal }) => uploadFile(api, file, { signal, onProgress: setUploaded }),
  });
  const upload_id = upload.data;
  const preview = useQuery({
    ...once,
    queryKey: ['preview', upload_id, options],
    queryFn: upload_id
      ? () => api('previewImport', { body: { upload_id, ...options } })
      : skipToken,
  });

  const name = revealInvisible(file.name);
  const error = upload.error ?? preview.error ?? start.error;
  const canImport =
    upload_id &&
    preview.data &&
    (preview.data.records.length > 0 || preview.data.invalid === 0 || !preview.data.complete);
  const lacksModules =
    options.module ??
    preview.data?.refused.some(({ reason }) => reason.includes('names no module'));
  const closing = waiting > 0 ? `Next file (${waiting} left)` : 'Close';

  return (
    <Dialog
      isOpen
      className="import-dialog"
      icon="import"
      title={`Import ${name} into ${organization.name}`}
      canOutsideClickClose={false}
      onClose={onClose}
    >
      <DialogBody>
        {error && (
          <Callout
            className="form-error"
            intent={hasCode(error, 'ambiguous_dates') ? 'warning' : 'danger'}
            role="alert"
          >
            {revealInvisible(error.message)}
            {hasCode(error, 'ambiguous_dates') && (
              <div className="row answers">
                <Button
                  text="The day comes first"
                  onClick={() => setOptions({ ...options, date_order: 'day-first' })}
                />
                <Button
                  text="The month comes first"
                  onClick={() => setOptions({ ...options, date_order: 'month-first' })}
                />
              </div>
            )}
          </Callout>
        )}
        {!error && !preview.data && (
          <>
            <p>{upload_id ? 'Reading…' : `Uploading ${formatBytes(file.size)}…`}</p>
            <ProgressBar
              aria-label="Upload"
              intent="primary"
              stripes={false}
              value={upload_id ? 1 : uploaded}
            />
          </>
        )}
        {start.data ? (
          <ImportResult id={start.data.id} />
        ) : (
          preview.data && <Preview preview={preview.data} />
        )}
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button
              text={start.data || error ? closing : waiting > 0 ? 'Skip this file' : 'Cancel'}
              autoFocus={Boolean(start.data)}
              key={String(start.isSuccess)}
              onClick={onClose}
            />
            {canImport && !start.data && (
              <Button
                intent="primary"
                autoFocus
                text={
                  preview.data.complete
                    ? `Import ${count(preview.data.read - preview.data.invalid, 'event')}`
                    : 'Import the whole file'
                }
                loading={start.isPending}
                onClick={() => start.mutate({ body: { upload_id, name: file.name, ...options } })}
              />
            )}
          </>
        }
      >
        {lacksModules && !start.data && (
          <div className="row">
            <Picker
              name="Module for rows that name none"
              choices={choicesOrAll(ModuleKey.options, MODULE_NAMES, 'Choose')}
              selected={options.module}
              onPick={(module) => setOptions({ ...options, module })}
            />
          </div>
        )}
      </DialogFooter>
    </Dialog>
  );
}
