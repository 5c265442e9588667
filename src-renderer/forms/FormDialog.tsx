import { Button, Dialog, DialogBody } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import { Form, type FormProps, Submit } from './Form.tsx';

interface Props<Typed extends FieldValues, Parsed> extends FormProps<Typed, Parsed> {
  title: string;
  /** What its button says. */
  action: string;
  onClose: () => void;
}

/** A short form in a dialog. A stray click outside does not throw away what was typed. */
export function FormDialog<Typed extends FieldValues, Parsed>({
  title,
  action,
  onClose,
  children,
  ...form
}: Props<Typed, Parsed>): ReactNode {
  return (
    <Dialog isOpen title={title} canOutsideClickClose={false} onClose={onClose}>
      <DialogBody useOverflowScrollContainer={false}>
        <Form {...form}>
          {children}
          <Submit text={action}>
            <Button variant="minimal" text="Cancel" onClick={onClose} />
          </Submit>
        </Form>
      </DialogBody>
    </Dialog>
  );
}
