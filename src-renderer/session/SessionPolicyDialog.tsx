import { Button, Dialog, DialogBody } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { SessionPolicy } from '../../src-shared/session/schemas.ts';
import { apiFor, callQuery } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { toast } from '../shell/toasts.ts';
import { useSession } from './current.ts';

export const TypedMinutes = z.coerce
  .number<string | number>('Enter a number of minutes')
  .pipe(SessionPolicy.shape.inactivity_interval);

const TypedPolicy = z.object({
  inactivity_interval: TypedMinutes,
  inactivity_modal_timeout: TypedMinutes,
});

export function SessionPolicyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { session } = useSession();
  const form = useForm({
    resolver: zodResolver(TypedPolicy),
    defaultValues: SessionPolicy.parse(session),
  });

  async function save(body: Partial<SessionPolicy>): Promise<void> {
    await apiFor(undefined)('setSessionPolicy', { body });
    await queryClient.invalidateQueries(callQuery(undefined, 'getSession', {}));
    toast('success', 'The inactivity times were saved');
    onClose();
  }

  return (
    <Dialog isOpen title="Inactivity times" onClose={onClose}>
      <DialogBody>
        <Form form={form} onSubmit={save}>
          <Field
            name="inactivity_interval"
            label="Minutes without activity before the warning"
            autoFocus
          />
          <Field
            name="inactivity_modal_timeout"
            label="Minutes from the warning to logging out"
            help="Both apply to everyone on this server."
          />
          <Submit text="Save">
            <Button variant="minimal" text="Cancel" onClick={onClose} />
          </Submit>
        </Form>
      </DialogBody>
    </Dialog>
  );
}
