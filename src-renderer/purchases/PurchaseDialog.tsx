import './purchases.css';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { z } from 'zod';
import type { Event } from '../../src-shared/events/event.ts';
import { NewPurchase } from '../../src-shared/purchases/calls.ts';
import {
  PURCHASE_KINDS,
  PurchaseKind,
  purchaseKindOf,
} from '../../src-shared/purchases/purchase.ts';
import { useWrite } from '../data/calls.ts';
import { SelectField, TextField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation } from '../session/current.ts';

const KINDS = PurchaseKind.options.map((value) => ({ value, label: PURCHASE_KINDS[value].name }));
const ALL_FIELDS = Object.values(PURCHASE_KINDS).flatMap(({ fields }) => Object.keys(fields));

export const TypedPrice = z
  .string()
  .trim()
  .regex(/^(\d{1,9}([.,]\d\d?)?)?$/, 'Write a plain number, such as 12.50')
  .transform((typed) => (typed === '' ? null : Number(typed.replace(',', '.'))));

const Typed = NewPurchase.extend({ price: TypedPrice });

interface Props {
  /** Fills it in. */
  event?: Event;
  onRequested?: (id: string) => void;
  onClose: () => void;
}

export function PurchaseDialog({ event, onRequested, onClose }: Props): ReactNode {
  const { organization } = useOrganisation();
  const { mutateAsync: request } = useWrite('requestPurchase');
  const known = event?.attributes ?? {};
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: {
      kind: (event && purchaseKindOf(event.module)) ?? 'card',
      listing: known.market ?? '',
      price: '',
      currency: 'USD',
      note: '',
      details: Object.fromEntries(ALL_FIELDS.map((key) => [key, known[key] ?? ''])),
    },
  });
  const fields = Object.entries(
    PURCHASE_KINDS[useWatch({ control: form.control, name: 'kind' })].fields,
  );
  return (
    <FormDialog
      title={`Request a purchase for ${organization.name}`}
      action="Request"
      form={form}
      onClose={onClose}
      onSubmit={async ({ details, ...typed }) => {
        const own = Object.fromEntries(fields.map(([key]) => [key, details[key] ?? '']));
        const { id } = await request({
          body: { ...typed, details: own, event_id: event?.id },
        });
        onClose();
        onRequested?.(id);
      }}
    >
      <Field
        name="listing"
        label="Listing"
        help="The market, and the listing's name or number there."
        autoFocus
      />
      <div className="purchase-fields">
        {!event && <SelectField name="kind" label="Kind" choices={KINDS} />}
        <Field name="price" label="Asking price" placeholder={known.price} />
        <Field name="currency" label="Currency" />
        {fields.map(([key, label]) => (
          <Field key={key} name={`details.${key}`} label={label} />
        ))}
      </div>
      <TextField
        name="note"
        label="Note"
        rows={2}
        help="Of a card's number, only the BIN and the last four digits are kept."
      />
    </FormDialog>
  );
}
