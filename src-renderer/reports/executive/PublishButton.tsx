import type { ReactNode } from 'react';
import type { ListedReport } from '../../../src-shared/reports/executive/report.ts';
import { useWrite } from '../../data/calls.ts';
import { ActionButton } from '../../forms/ActionButton.tsx';
import { useOrganisation } from '../../session/current.ts';
import { toast, toastError } from '../../shell/toasts.ts';
import { Question } from '../../shell/Question.tsx';

interface Props {
  report: ListedReport;
  disabledBecause: string | undefined;
}

export function PublishButton({ report, disabledBecause }: Props): ReactNode {
  const { id, revision, emails } = report;
  const { organization } = useOrganisation();
  const { mutate, isPending } = useWrite('publishExecutiveReport');
  const action = emails.length > 0 ? 'Publish and send' : 'Publish';
  return (
    <ActionButton intent="primary" text={`${action}…`} disabledBecause={disabledBecause}>
      {(onClose) => (
        <Question
          intent="primary"
          loading={isPending}
          cancelButtonText="Cancel"
          confirmButtonText={action}
          onCancel={onClose}
          onConfirm={() =>
            mutate(
              { params: { id }, body: { revision } },
              {
                onSuccess: () => toast('info', 'Publish initiated'),
                onError: (error) => toastError('Failed to publish the report', error),
                onSettled: onClose,
              },
            )
          }
        >
          <p>
            This report of {organization.name} is then frozen, with its figures and slides as you
            see them.
          </p>
          {emails.length > 0 && <p>Its PDF goes to {emails.join(', ')}.</p>}
        </Question>
      )}
    </ActionButton>
  );
}
