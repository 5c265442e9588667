import { NonIdealState } from '@blueprintjs/core';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { Link } from 'react-router';
import type { Reply } from '../../src-shared/contract/calls.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import type { RequestResult } from '../../src-shared/takedowns/takedown.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Hostile } from '../events/Hostile.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { ROW_OUTCOMES, TABLE_FILES, UploadedLine } from '../forms/TableUpload.tsx';
import type { GridColumn } from '../grid/column.ts';
import { ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { PaneBar } from '../shell/PaneBar.tsx';
import { PageTitle } from '../shell/States.tsx';
import { FileChoice } from '../forms/FileChoice.tsx';
import { bytesOf } from './files.ts';

type Upload = Reply<'uploadTakedowns'>;

const OUTCOMES: Record<RequestResult['outcome'], keyof typeof ROW_OUTCOMES> = {
  requested: 'uploaded',
  joined: 'duplicate',
  invalid: 'invalid',
  failed: 'failed',
};

const COLUMNS: GridColumn<Upload>[] = [
  { key: 'name', name: 'File', width: 160, grows: true, text: (it) => it.name },
  ...Object.entries(OUTCOMES).map(([key, shown]): GridColumn<Upload> => ({
    key,
    name: ROW_OUTCOMES[shown].text,
    width: 76,
    look: 'number',
    text: ({ results }) => String(results.filter(({ outcome }) => outcome === key).length),
  })),
  { key: 'by', name: 'By', width: 150, givesWay: 1, text: (it) => it.by },
  timeColumn('at', 'When', { width: 84 }),
];

export function UploadsPage(): ReactNode {
  const view = useListView(ListParams);
  const { page, limit } = view.params;
  const query = useCall('listTakedownUploads', { query: { page, limit } }, { keepPrevious: true });
  const whyNot = useWhyNot(write('takedowns'));
  const upload = (text: string): ReactElement => (
    <ActionButton intent="primary" icon="upload" text={text} disabledBecause={whyNot}>
      {(onClose) => <UploadDialog onDone={(open) => view.set({ open })} onClose={onClose} />}
    </ActionButton>
  );
  return (
    <>
      <PageTitle>Bulk upload history</PageTitle>
      <RecordList
        noun="upload"
        columns={COLUMNS}
        query={query}
        view={view}
        toolbar={<span className="toolbar-end">{upload('Upload takedowns…')}</span>}
        empty={
          <NonIdealState
            icon="upload"
            title="No uploads yet"
            description="Request many takedowns at once from a CSV or Excel file."
            action={upload('Upload the first…')}
          />
        }
        pane={(id, onClose) => (
          <Results upload={query.data?.items.find((it) => it.id === id)} onClose={onClose} />
        )}
      />
    </>
  );
}

const Results = ({
  upload,
  onClose,
}: {
  upload: Upload | undefined;
  onClose: () => void;
}): ReactNode => (
  <article className="pane" aria-label="Upload">
    <header>
      <PaneBar onClose={onClose}>{revealInvisible(upload?.name ?? '')}</PaneBar>
    </header>
    <section>
      <table className="plain-table scan-rows" aria-label="Rows">
        <tbody>
          {upload?.results.map(({ line, subject, outcome, takedown_id, message }, at) => (
            <UploadedLine
              key={at}
              line={line}
              subject={<Hostile text={subject} />}
              outcome={OUTCOMES[outcome]}
            >
              {takedown_id ? <Link to={`/takedowns?open=${takedown_id}`}>{message}</Link> : message}
            </UploadedLine>
          ))}
        </tbody>
      </table>
    </section>
  </article>
);

function UploadDialog({
  onDone,
  onClose,
}: {
  onDone: (id: string) => void;
  onClose: () => void;
}): ReactNode {
  const { organization } = useOrganisation();
  const { mutateAsync: upload } = useWrite('uploadTakedowns');
  const [file, setFile] = useState<File>();
  const form = useForm();
  return (
    <FormDialog
      title={`Upload takedowns for ${organization.name}`}
      action="Request them"
      form={form}
      onClose={onClose}
      onSubmit={async () => {
        const { id } = await upload({
          body: await bytesOf(file),
          query: { name: file?.name ?? '' },
        });
        onClose();
        onDone(id);
      }}
    >
      <p>
        The file needs the column Suspect URL, and may have Source URL, Original domain, Module,
        Ground, Priority and Reason. Each new address is one takedown.
      </p>
      <FileChoice label="A CSV or Excel file" accept={TABLE_FILES} file={file} onChoose={setFile} />
    </FormDialog>
  );
}
