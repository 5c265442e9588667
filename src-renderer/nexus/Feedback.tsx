import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import type { z } from 'zod';
import { FeedbackFields, VERDICT_NAMES } from '../../src-shared/nexus/risk.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { choicesOf } from '../forms/choices.ts';
import { failWith, TRY_AGAIN } from '../data/failures.ts';
import { SelectField, TextField } from '../forms/fields.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { toast } from '../shell/toasts.ts';
import { Turner } from './Turner.tsx';

export function FeedbackDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { mutateAsync: send } = useWrite('sendRiskFeedback');
  const form = useForm<z.output<typeof FeedbackFields>>({
    resolver: zodResolver(FeedbackFields),
    defaultValues: { verdict: 'about-right', comment: '' },
  });
  return (
    <FormDialog
      title="Feedback on these figures"
      action="Send"
      form={form}
      onClose={onClose}
      onSubmit={async (body) => {
        await send({ body }).catch(failWith("Sorry, we couldn't save your feedback", TRY_AGAIN));
        toast('success', 'Feedback saved');
        onClose();
      }}
    >
      <SelectField name="verdict" label="The figures seem" choices={choicesOf(VERDICT_NAMES)} />
      <TextField
        name="comment"
        label="Comment"
        rows={4}
        help="It is shown with the model, to everyone here who can open Nexus."
      />
    </FormDialog>
  );
}

export function FeedbackList(): ReactNode {
  const [page, setPage] = useState(1);
  const query = useCall('listRiskFeedback', { query: { page, limit: 10 } }, { keepPrevious: true });
  if (!query.data) return <NotLoaded query={query} what="the feedback" lines={2} />;
  if (query.data.total === 0) return null;
  return (
    <section>
      <h2 className="label">Feedback</h2>
      <table className="plain-table" aria-label="Feedback">
        <tbody>
          {query.data.items.map((it) => (
            <tr key={it.id}>
              <td className="whole">{VERDICT_NAMES[it.verdict]}</td>
              <td className="feedback-comment">{it.comment}</td>
              <td className="actions muted">
                {it.created_by} · <Time at={it.created_at} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Turner {...query.data} onTurn={setPage} />
    </section>
  );
}
