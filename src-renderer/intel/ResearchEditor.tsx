import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useDeferredValue, useEffect, useEffectEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate, useParams } from 'react-router';
import { ATTACHMENT_TYPES, attachmentTypeOf } from '../../src-shared/comments/comment.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import {
  FEED_MENU_NAMES,
  type FeedItemDetail,
  FeedMenu,
  ResearchFields,
  SHELF_PATHS,
} from '../../src-shared/intel/intel.ts';
import { apiFor, useCall, useWrite } from '../data/calls.ts';
import { SelectField, TextField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useDraft } from '../incidents/drafts.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { FileChoice } from '../forms/FileChoice.tsx';
import { bytesOf } from '../takedowns/files.ts';
import { TLP_CHOICES } from './ExportDialog.tsx';
import { ReportText } from './ItemPane.tsx';
import { itemPath } from './paths.ts';
import { Section } from './sections.tsx';

const MENUS = FeedMenu.options.map((value) => ({ value, label: FEED_MENU_NAMES[value] }));

export function ResearchEditorPage(): ReactNode {
  const { id = 'new' } = useParams();
  const query = useCall('getFeedItem', { params: { id } }, { enabled: id !== 'new' });
  if (id !== 'new' && !query.data) return <NotLoaded query={query} what="the report" />;
  return <Editor key={id} report={query.data} />;
}

function Editor({ report }: { report: FeedItemDetail | undefined }): ReactNode {
  const { org_id } = useOrganisation();
  const navigate = useNavigate();
  const { mutateAsync: add } = useWrite('addResearch');
  const { mutateAsync: edit } = useWrite('editResearch');
  const { mutateAsync: attach } = useWrite('setResearchFile');
  const { draft, setDraft } = useDraft(`research ${report?.id ?? 'new'}`);
  /** The version that the next save replaces. */
  const [base, setBase] = useState(report);
  const [theirs, setTheirs] = useState<string>();
  const [file, setFile] = useState<File>();
  const form = useForm({
    resolver: zodResolver(ResearchFields),
    defaultValues: {
      title: report?.title ?? '',
      menu: report?.menu ?? 'news',
      tlp: report?.tlp ?? 'amber',
      actors: report?.actors.join(', ') ?? '',
      body: draft || (report?.description ?? ''),
    },
  });
  const text = useWatch({ control: form.control, name: 'body' }) ?? '';
  const preview = useDeferredValue(text);
  const keep = useEffectEvent(
    (typed: string) => form.getFieldState('body').isDirty && setDraft(typed),
  );
  useEffect(() => void keep(text), [text]);
  // After a reload the drafts come from the host, a moment after the page.
  const restore = useEffectEvent(
    (kept: string) => !form.getFieldState('body').isDirty && form.setValue('body', kept),
  );
  useEffect(() => {
    if (draft) restore(draft);
  }, [draft]);

  async function store(body: ResearchFields): Promise<FeedItemDetail> {
    if (!base) return add({ body });
    const params = { id: base.id };
    try {
      return await edit({ params, body: { ...body, revision: base.revision } });
    } catch (error) {
      if (!hasCode(error, 'conflict')) throw error;
      const current = await apiFor(org_id)('getFeedItem', { params });
      setBase(current);
      setTheirs(`**${current.title}**\n\n${current.description ?? ''}`);
      throw new Error(
        `${error.message} Their version is shown beside yours. Save again to replace it.`,
        { cause: error },
      );
    }
  }
  async function save(fields: ResearchFields): Promise<void> {
    if (file) attachmentTypeOf(file.name);
    const bytes = file && (await bytesOf(file));
    const saved = await store(fields);
    setBase(saved);
    setDraft('');
    if (file && bytes)
      await attach({ params: { id: saved.id }, query: { name: file.name }, body: bytes });
    await navigate(itemPath(saved));
  }
  function discard(): void {
    flushSync(() => form.reset());
    setDraft('');
    void navigate(base ? itemPath(base) : SHELF_PATHS.research);
  }

  return (
    <div className="start-page intel-page">
      <PageTitle>Research report</PageTitle>
      <h1>{report ? 'Edit the report' : 'A new research report'}</h1>
      <div className="intel-editor">
        <Form form={form} onSubmit={save} disabledBecause={useWhyNot(write('intel'))}>
          <Field name="title" label="Title" autoFocus />
          <div className="intel-pair">
            <SelectField name="menu" label="Menu" choices={MENUS} />
            <SelectField name="tlp" label="Marking" choices={TLP_CHOICES} />
          </div>
          <Field
            name="actors"
            label="Actors"
            help="With commas between them. The report appears on their profiles."
          />
          <TextField
            name="body"
            label="Text"
            rows={14}
            help="In Markdown. The CVEs that it names are linked, and unsaved text is kept as a draft."
          />
          <FileChoice
            label={
              report?.file_name
                ? `Document, to replace ${report.file_name}`
                : 'Document, of up to 10 MB'
            }
            accept={ATTACHMENT_TYPES.map((it) => `.${it}`).join()}
            file={file}
            onChoose={setFile}
          />
          <Submit text="Save">
            <Button variant="minimal" text="Discard" onClick={discard} />
          </Submit>
        </Form>
        <div>
          {theirs && (
            <Section title="Their version">
              <ReportText text={theirs} />
            </Section>
          )}
          <Section title="Preview">
            {preview ? (
              <ReportText text={preview} />
            ) : (
              <p className="muted">Nothing is written yet.</p>
            )}
          </Section>
        </div>
      </div>
    </div>
  );
}
