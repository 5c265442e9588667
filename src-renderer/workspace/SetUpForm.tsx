import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { DEFAULT_SESSION_POLICY } from '../../src-shared/session/schemas.ts';
import { WorkspaceSetUp } from '../../src-shared/workspace/calls.ts';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { ask } from '../host/bridge.ts';
import { TypedMinutes } from '../session/typed-minutes.ts';
import { NewPasswordFields } from '../sign-in/new-password.tsx';
import { Doorway } from './Doorway.tsx';

const Typed = WorkspaceSetUp.extend({
  confirm: z.string(),
  inactivity_interval: TypedMinutes,
}).refine(({ password, confirm }) => password === confirm, {
  path: ['confirm'],
  message: "Password & confirm password don't match",
});

const BLANK = {
  organisation: '',
  first_name: '',
  second_name: '',
  email: '',
  password: '',
  confirm: '',
  inactivity_interval: DEFAULT_SESSION_POLICY.local.inactivity_interval,
};

export function SetUpForm({
  onBack,
  onDone,
}: {
  onBack: () => void;
  onDone: () => void;
}): ReactNode {
  const form = useForm({ resolver: zodResolver(Typed), defaultValues: BLANK });
  return (
    <Doorway
      title="Create a workspace"
      subtitle="You will be its owner. Nothing in it leaves this machine."
    >
      <Form form={form} onSubmit={(values) => ask('setUpWorkspace', values).then(onDone)}>
        <Field name="organisation" label="Organisation" autoComplete="organization" autoFocus />
        <div className="pair">
          <Field name="first_name" label="First name" autoComplete="given-name" />
          <Field name="second_name" label="Last name" autoComplete="family-name" />
        </div>
        <Field name="email" label="E-mail" type="email" autoComplete="username" />
        <NewPasswordFields name="password" label="Password" />
        <Field
          name="inactivity_interval"
          label="Minutes without activity before Picket asks if you are there"
        />
        <Submit text="Create workspace">
          <Button variant="minimal" text="Back" onClick={onBack} />
        </Submit>
      </Form>
    </Doorway>
  );
}
