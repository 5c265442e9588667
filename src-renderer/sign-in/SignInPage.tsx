import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { z } from 'zod';
import { write } from '../../src-shared/contract/permissions.ts';
import { PasswordPolicy } from '../../src-shared/sign-in/passwords.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { CheckField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { toast } from '../shell/toasts.ts';
import { Notice } from './Notice.tsx';
import { SsoSections } from './SsoSections.tsx';

const INHERITED = 'These settings are inherited from the primary organisation.';

export function SignInPage(): ReactNode {
  const { org_id, organization } = useOrganisation();
  const policy = useCall('getPasswordPolicy', { params: { org_id } });
  const sso = useCall('getSso', { params: { org_id } });
  const isInherited = organization.parent_id !== null;
  const whyNot = useWhyNot(write('organisation')) ?? (isInherited ? INHERITED : undefined);
  return (
    <Sheet title="Sign-in">
      {isInherited && <Notice intent="primary">{INHERITED}</Notice>}
      <Section
        title="Password policy"
        about="Someone who belongs to several organisations gets the strictest of their policies."
      >
        {policy.data ? (
          <PolicyForm policy={policy.data} whyNot={whyNot} />
        ) : (
          <NotLoaded query={policy} what="the password policy" lines={3} />
        )}
      </Section>
      {sso.data ? (
        <SsoSections sso={sso.data} whyNot={whyNot} />
      ) : (
        <NotLoaded query={sso} what="single sign-on" />
      )}
    </Sheet>
  );
}

const typedNumber = z.coerce.number<string | number>('Enter a number');
const Typed = PasswordPolicy.extend({
  password_rotate_days: typedNumber.pipe(PasswordPolicy.shape.password_rotate_days),
  reuse_password: typedNumber.pipe(PasswordPolicy.shape.reuse_password),
});

function PolicyForm({
  policy,
  whyNot,
}: {
  policy: PasswordPolicy;
  whyNot: string | undefined;
}): ReactNode {
  const { org_id } = useOrganisation();
  const save = useWrite('setPasswordPolicy');
  const form = useForm({
    resolver: zodResolver(Typed),
    values: policy,
    resetOptions: { keepDirtyValues: true },
  });
  const expires = useWatch({ control: form.control, name: 'rotate_password' });
  return (
    <Form
      form={form}
      disabledBecause={whyNot}
      onSubmit={async (body) => {
        await save.mutateAsync({ params: { org_id }, body });
        // Or the fields would count as edited for good, and not follow another admin's change.
        form.reset(body, { keepDirtyValues: false });
        toast('success', 'The password policy was saved');
      }}
    >
      <CheckField name="rotate_password" label="Passwords expire" />
      <div className="side-by-side">
        <Field
          name="password_rotate_days"
          label="Days that a password is valid"
          help={expires ? undefined : 'Used only when passwords expire.'}
          inputMode="numeric"
        />
        <Field
          name="reuse_password"
          label="Latest passwords that cannot be reused"
          inputMode="numeric"
        />
      </div>
      <Submit text="Save policy" />
    </Form>
  );
}
