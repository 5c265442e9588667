import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import { Form, type FormProps, SubmitButton } from './Form.tsx';

interface Props<Typed extends FieldValues, Parsed> extends FormProps<Typed, Parsed> {
  /** What its button says. */
  action: string;
  onClose: () => void;
  closeText?: string;
}

/** A dialog's body and footer, as a form. */
export function DialogForm<Typed extends FieldValues, Parsed>({
  action,
  onClose,
  closeText = 'Cancel',
  children,
  ...form
}: Props<Typed, Parsed>): ReactNode {
  const actions = (
    <>
      <Button text={closeText} onClick={onClose} />
      <SubmitButton text={action} />
    </>
  );
  return (
    <Form {...form}>
      <DialogBody useOverflowScrollContainer={false}>{children}</DialogBody>
      <DialogFooter actions={actions} />
    </Form>
  );
}

/** A short form in a dialog. A stray click outside does not throw away what was typed. */
export function FormDialog<Typed extends FieldValues, Parsed>({
  title,
  ...form
}: Props<Typed, Parsed> & { title: string }): ReactNode {
  return (
    <Dialog isOpen title={title} canOutsideClickClose={false} onClose={form.onClose}>
      <DialogForm {...form} />
    </Dialog>
  );
}
