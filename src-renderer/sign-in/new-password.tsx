import type { ReactNode } from 'react';
import { z } from 'zod';
import { NewPassword, SPECIAL_CHARACTERS } from '../../src-shared/members/member.ts';
import { Field } from '../forms/Form.tsx';

const PASSWORD_RULES = `8 to 128 characters, with a digit, a capital and one of ${SPECIAL_CHARACTERS}`;

export const NewPasswordTwice = z
  .object({ new_password: NewPassword, confirm: z.string() })
  .refine(({ new_password, confirm }) => new_password === confirm, {
    path: ['confirm'],
    message: "Password & confirm password don't match",
  });

export const NO_NEW_PASSWORD = { new_password: '', confirm: '' };

export function NewPasswordFields({
  name = 'new_password',
  label = 'New password',
  autoFocus = false,
}: {
  name?: string;
  label?: string;
  autoFocus?: boolean;
}): ReactNode {
  return (
    <>
      <Field
        name={name}
        label={label}
        type="password"
        autoComplete="new-password"
        help={PASSWORD_RULES}
        autoFocus={autoFocus}
      />
      <Field name="confirm" label="Confirm password" type="password" autoComplete="new-password" />
    </>
  );
}
