import '../takedowns/takedowns.css';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link } from 'react-router';
import { PurchaseMove } from '../../src-shared/purchases/calls.ts';
import {
  formatPrice,
  type Purchase,
  PURCHASE_KINDS,
  PURCHASE_STATES,
  type PurchaseState,
} from '../../src-shared/purchases/purchase.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { Discussion } from '../comments/Discussion.tsx';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { TextField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Facts } from '../shell/Facts.tsx';
import { PaneBar } from '../shell/PaneBar.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { TypedPrice } from './PurchaseDialog.tsx';
import { PurchaseMark } from './PurchaseMark.tsx';

const WAITS_FOR: Partial<Record<PurchaseState, string>> = {
  requested: "The parent organisation's approval",
  initiated: 'The provider to take it on',
  processing: "The provider's result",
};

export function PurchasePane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useCall('getPurchase', { params: { id } });
  const steps = useCall('listPurchaseLogs', { query: { purchase_id: id } }).data?.items;
  const purchase = query.data;
  if (!purchase) return <NotLoaded query={query} what="purchase details" verb="fetch" />;
  const { display_id, state, details, event_id } = purchase;
  const { name, fields, module } = PURCHASE_KINDS[purchase.kind];
  return (
    <article className="pane" aria-label={display_id}>
      <header>
        <PaneBar onClose={onClose}>
          <strong className="mono">{display_id}</strong>
          <PurchaseMark state={state} />
        </PaneBar>
        <h1>
          {name}: {displayEvidence(purchase.listing)}
        </h1>
        <div className="row wrap">
          {purchase.moves.map((to) => (
            <ActionButton
              key={to}
              variant="outlined"
              text={`${PURCHASE_STATES[state].next[to]?.verb}…`}
            >
              {(close) => <MoveDialog purchase={purchase} to={to} onClose={close} />}
            </ActionButton>
          ))}
        </div>
      </header>
      <section>
        <Facts
          facts={[
            ['Waits for', WAITS_FOR[state]],
            [
              state === 'purchased' ? 'Paid' : 'Asking price',
              formatPrice(purchase.price, purchase.currency),
            ],
            ...Object.entries(fields).map(([key, label]): [string, string] => [
              label,
              displayEvidence(details[key] ?? ''),
            ]),
            ['Event', event_id && <Link to={`/events?open=${event_id}`}>Open it</Link>],
          ]}
        />
      </section>
      <section aria-label="Log">
        <h2 className="label">Log</h2>
        <ol className="timeline">
          {steps?.map((step) => (
            <li key={step.id}>
              <strong>{PURCHASE_STATES[step.state].name}</strong> {displayEvidence(step.note)}
              <small className="muted">
                {step.by} · <Time at={step.at} />
              </small>
            </li>
          ))}
        </ol>
      </section>
      <Discussion key={id} kind="purchase" id={id} name={display_id} module={module} />
    </article>
  );
}

const TypedMove = PurchaseMove.pick({ note: true }).extend({ price: TypedPrice });

function MoveDialog(props: {
  purchase: Purchase;
  to: PurchaseState;
  onClose: () => void;
}): ReactNode {
  const { purchase, to, onClose } = props;
  const { mutateAsync: move } = useWrite('movePurchase');
  const form = useForm({
    resolver: zodResolver(TypedMove),
    defaultValues: { note: '', price: String(purchase.price ?? '') },
  });
  const verb = PURCHASE_STATES[purchase.state].next[to]?.verb ?? 'Save';
  return (
    <FormDialog
      title={`${purchase.display_id}: ${verb.toLowerCase()}`}
      action={verb}
      form={form}
      onClose={onClose}
      onSubmit={async ({ note, price }) => {
        await move({
          params: { id: purchase.id },
          body: { state: to, note, price: price ?? undefined },
        });
        onClose();
      }}
    >
      {to === 'purchased' && (
        <Field name="price" label={`Paid, in ${purchase.currency}`} autoFocus />
      )}
      <TextField
        name="note"
        label={to === 'failed' ? 'Reason' : 'Note'}
        rows={3}
        help="The customer reads it. Do not paste what was bought."
      />
    </FormDialog>
  );
}
