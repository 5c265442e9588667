import './imports.css';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { useSetAtom } from 'jotai';
import { Reporting, reportingAtom } from '../lookalikes/Reporting.tsx';
import { useCommand } from '../commands/dispatch.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { toast } from '../shell/toasts.ts';
import { laterDialog } from '../shell/later.tsx';

const ImportDialog = laterDialog((parts) => parts.ImportDialog);

const holdsFiles = (event: DragEvent): boolean =>
  event.dataTransfer?.types.includes('Files') ?? false;

/** Takes files dropped anywhere in the window, or chosen, and previews them one after another. */
export function ImportTarget(): ReactNode {
  const { organization } = useOrganisation();
  const readOnlyReason = useWhyNot(write('imports'));
  const report = useSetAtom(reportingAtom);
  const chooser = useRef<HTMLInputElement>(null);
  const [queue, setQueue] = useState<{ files: File[]; done: number }>({ files: [], done: 0 });
  const [isDragging, setDragging] = useState(false);
  useCommand('importFile', () => chooser.current?.click(), !readOnlyReason);

  function add(list: FileList | null | undefined): void {
    const added = [...(list ?? [])];
    const mail = added.find(({ name }) => /\.eml$/i.test(name));
    if (mail && added.length === 1) report({ mail });
    else if (readOnlyReason) toast('warning', readOnlyReason);
    else setQueue(({ files, done }) => ({ files: [...files, ...added], done }));
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    setDragging(
      event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null),
    );
    if (event.type === 'drop') add(event.dataTransfer?.files);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  const [file, ...waiting] = queue.files;
  return (
    <>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          add(currentTarget.files);
          currentTarget.value = '';
        }}
      />
      <Reporting />
      {isDragging && (
        <div className="drop-target">
          {readOnlyReason ?? `Drop to import into ${organization.name}`}
        </div>
      )}
      {file && (
        <ImportDialog
          key={queue.done}
          file={file}
          waiting={waiting.length}
          onClose={() => setQueue(({ files, done }) => ({ files: files.slice(1), done: done + 1 }))}
        />
      )}
    </>
  );
}
