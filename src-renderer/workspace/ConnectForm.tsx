import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { ask } from '../host/bridge.ts';
import { useHost } from '../host/state.ts';
import { Doorway } from './Doorway.tsx';

export function ConnectForm({
  onBack,
  onDone,
}: {
  onBack: () => void;
  onDone: () => void;
}): ReactNode {
  const form = useForm({ defaultValues: { url: useHost('team_url') ?? '' } });
  return (
    <Doorway
      title="Connect to a team server"
      subtitle="Whoever runs it can give you its address and an account."
    >
      <Form form={form} onSubmit={(values) => ask('chooseServer', values).then(onDone)}>
        <Field name="url" label="Server address" placeholder="https://picket.example" autoFocus />
        <Submit text="Connect">
          <Button variant="minimal" text="Back" onClick={onBack} />
        </Submit>
      </Form>
    </Doorway>
  );
}
