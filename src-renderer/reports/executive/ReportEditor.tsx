import { Button, Callout, NonIdealState } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { useParams } from 'react-router';
import { z } from 'zod';
import { write } from '../../../src-shared/contract/permissions.ts';
import { PICTURE_BYTES, PICTURE_TOO_LARGE } from '../../../src-shared/pictures/calls.ts';
import { layOut } from '../../../src-shared/reports/executive/layout.ts';
import {
  type ExecutiveReport,
  HELD_FOR,
  whyLocked,
} from '../../../src-shared/reports/executive/report.ts';
import type { Slide } from '../../../src-shared/reports/executive/slides.ts';
import { AiSummary } from '../../assistant/AiSummary.tsx';
import { apiFor, useCall, useWrite } from '../../data/calls.ts';
import { failWith } from '../../data/failures.ts';
import { Form } from '../../forms/Form.tsx';
import { UnsavedEdits } from '../../forms/UnsavedEdits.tsx';
import { useWhyNot } from '../../session/current.ts';
import { NotLoaded, PageTitle } from '../../shell/States.tsx';
import { useClock } from '../../shell/Time.tsx';
import { toastError } from '../../shell/toasts.ts';
import { ReportBar } from './ReportBar.tsx';
import { SlideFields } from './SlideFields.tsx';
import { SlideList, TypedSlides } from './SlideList.tsx';
import { SlideView } from './SlideView.tsx';

const Edited = z.object({ slides: TypedSlides, revision: z.int() });

export function ReportEditor(): ReactNode {
  const { id = '' } = useParams();
  const query = useCall('getExecutiveReport', { params: { id } });
  if (!query.data) return <NotLoaded query={query} what="the report" />;
  return (
    <UnsavedEdits>
      <PageTitle>{query.data.title}</PageTitle>
      <Editor key={id} report={query.data} />
    </UnsavedEdits>
  );
}

/** Keeps others out for as long as there are unsaved changes. Losing it loses nothing. */
function useHold({ id, org_id }: ExecutiveReport, isEditing: boolean): void {
  useEffect(() => {
    if (!isEditing) return undefined;
    const hold = (editing: boolean): void =>
      void apiFor(org_id)('holdExecutiveReport', { params: { id }, body: { editing } }).catch(
        () => {},
      );
    hold(true);
    const timer = setInterval(() => hold(true), HELD_FOR / 3);
    return () => {
      clearInterval(timer);
      hold(false);
    };
  }, [id, org_id, isEditing]);
}

/** A draft that was made without figures has them counted when it is first opened. */
function useFirstCount({ id, job, figures }: ExecutiveReport, mayWrite: boolean): void {
  const { mutate } = useWrite('refreshExecutiveReport');
  const isDue = mayWrite && !job && !figures;
  useEffect(() => {
    if (isDue) mutate({ params: { id } });
  }, [id, isDue, mutate]);
}

function Editor({ report }: { report: ExecutiveReport }): ReactNode {
  const { id, figures, job, editor, state } = report;
  const params = { id };
  const { mutateAsync: edit } = useWrite('editExecutiveReport');
  const { mutateAsync: store } = useWrite('uploadSlideImage');
  const stored = { slides: report.slides, revision: report.revision };
  const form = useForm({
    resolver: zodResolver(Edited),
    defaultValues: stored,
  });
  const [slides, revision] = useWatch({ control: form.control, name: ['slides', 'revision'] });
  const { isDirty, isSubmitting } = form.formState;
  const isHeld = useClock((now) => Number(editor !== null && Date.parse(editor.until) > now));
  const locked =
    useWhyNot(write('reports')) ?? whyLocked(isHeld ? report : { ...report, editor: null });
  const isBehind = report.revision > revision;
  const reload = useEffectEvent(() => form.reset(stored));
  useEffect(() => {
    if (isBehind && !isDirty) reload();
  }, [isBehind, isDirty]);
  useHold(report, isDirty);
  useFirstCount(report, !locked);

  const [openId, open] = useState<string>();
  const at = Math.max(
    0,
    slides.findIndex((it) => it.id === openId),
  );
  const slide = slides[at];
  const [pages, hiddenPages] = useMemo(() => {
    const of = (some: Slide[]): ReturnType<typeof layOut> =>
      report.figures
        ? layOut({
            ...report,
            figures: report.figures,
            slides: some,
            isDraft: report.state !== 'success',
          })
        : [];
    return [
      of(slides),
      of(slides.filter((it) => it.hidden).map((it) => ({ ...it, hidden: false }))),
    ];
  }, [report, slides]);
  const viewsOf = (it: Slide | undefined): ReactNode[] =>
    [...pages, ...hiddenPages]
      .filter(({ slide_id }) => slide_id === it?.id)
      .map((page, nth) => <SlideView key={nth} page={page} reportId={id} />);

  async function upload(file: File): Promise<Slide | undefined> {
    try {
      if (file.size >= PICTURE_BYTES) throw new Error(PICTURE_TOO_LARGE);
      const image = await store({ params, body: new Uint8Array(await file.arrayBuffer()) });
      const title = file.name.replace(/\.\w+$/, '').slice(0, 100) || 'Image';
      return { kind: 'image', id: image.id, title, image, hidden: false, note: '' };
    } catch (error) {
      toastError('Failed to upload the image', error);
      return undefined;
    }
  }

  const views = viewsOf(slide);
  const isInConflict = isBehind && isDirty && !isSubmitting;
  return (
    <div className="slide-editor">
      <ReportBar report={report} pages={pages} whyLocked={locked} isDirty={isDirty} />
      {job?.problem && state === 'draft' && (
        <Callout intent="danger" compact role="alert">
          Failed to {job.kind === 'publication' ? 'publish' : 'generate'} the report.{' '}
          {job.problem.message}
        </Callout>
      )}
      {locked && state === 'draft' && (
        <Callout compact role="status">
          {locked}
        </Callout>
      )}
      {isInConflict && (
        <Callout intent="warning" compact role="alert">
          Someone has changed this report meanwhile. Saving replaces their slides with yours.
        </Callout>
      )}
      <Form
        form={form}
        onSubmit={async (typed) => {
          const body = { ...typed, revision: Math.max(typed.revision, report.revision) };
          const saved = await edit({ params, body }).catch(failWith('Failed to update the report'));
          form.reset({ ...typed, ...saved });
        }}
      >
        <SlideList
          at={at}
          onOpen={open}
          isLocked={Boolean(locked)}
          thumbnail={(it) => viewsOf(it)[0]}
          upload={upload}
        />
        <div className="slide-preview" role="region" aria-label="Preview" tabIndex={0}>
          {figures && !isDirty && <AiSummary kind="report" id={id} />}
          {views}
          {views.length === 0 && figures && (
            <NonIdealState
              icon="blank"
              title="This slide has nothing to show"
              description="It is left out until it has."
            />
          )}
          {!figures && (
            <NonIdealState
              icon="time"
              title={state === 'draft' ? 'No figures yet' : 'Counting the figures…'}
            />
          )}
        </div>
        {slide && (state !== 'success' || isDirty) && (
          <div className="slide-side">
            <fieldset className="form-fields" disabled={Boolean(locked)} title={locked}>
              <SlideFields slide={slide} at={at} report={report} />
            </fieldset>
            <div className="row">
              <Button
                type="submit"
                intent="primary"
                text="Save"
                title={locked ?? (isDirty ? undefined : 'Nothing has changed.')}
                disabled={!isDirty || Boolean(locked)}
                loading={isSubmitting}
              />
              {isDirty && (
                <Button
                  variant="minimal"
                  text="Discard my changes"
                  onClick={() => form.reset(stored)}
                />
              )}
            </div>
          </div>
        )}
      </Form>
    </div>
  );
}
