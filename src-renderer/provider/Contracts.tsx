import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import type { z } from 'zod';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { providerAdmin } from '../../src-shared/contract/permissions.ts';
import {
  type Contract,
  ContractTerms,
  PRODUCT_NAMES,
  RENEWAL_NOTICE_DAYS,
} from '../../src-shared/provider/contracts.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { choicesOf, TypedQuota } from '../forms/choices.ts';
import { CheckField, SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Mark, type Tone } from '../forms/Mark.tsx';
import { useEditForm } from '../forms/use-edit-form.ts';
import { usageOf } from '../organisations/columns.tsx';
import { useWhyNot } from '../session/current.ts';
import { Facts } from '../shell/Facts.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { ConsoleCard } from './ConsoleCard.tsx';

const STATES: Record<Contract['state'], { tone: Tone; text: string }> = {
  upcoming: { tone: 'neutral', text: 'Upcoming' },
  active: { tone: 'good', text: 'Active' },
  'renewal-due': { tone: 'warning', text: 'Renewal due' },
  ended: { tone: 'neutral', text: 'Ended' },
};

const Typed = ContractTerms.extend({ quota: TypedQuota });

export function Contracts({ orgId: org_id }: { orgId: string }): ReactNode {
  const whyNot = useWhyNot(providerAdmin);
  const query = useCall('listContracts', { params: { org_id }, query: { limit: LIMITS.pageRows } });
  const remove = useWrite('removeContract');
  if (!query.data) return <NotLoaded query={query} what="the contracts" lines={3} />;
  return (
    <div className="stack">
      {query.data.total === 0 && (
        <p className="muted">No contracts yet. Takedown and purchase credits come from them.</p>
      )}
      {query.data.items.map((it) => {
        const name = [PRODUCT_NAMES[it.product], it.tier].filter(Boolean).join(', ');
        const params = { org_id, id: it.id };
        return (
          <ConsoleCard
            key={it.id}
            name={name}
            mark={<Mark {...STATES[it.state]} />}
            editor={(onClose) => <EditContract contract={it} {...{ params, onClose }} />}
            removal={{
              action: 'Remove',
              question: `Remove the contract ${name}? Its credits go with it.`,
              run: () => remove.mutateAsync({ params }),
            }}
          >
            <Facts
              facts={[
                ['Runs', `${it.start_date} to ${it.end_date}`],
                [
                  'Credits left',
                  it.remaining === null
                    ? it.product !== 'platform' && 'Unlimited'
                    : usageOf(it.remaining, it.quota),
                ],
                ['Billed', it.billed ? 'Yes' : 'Not yet'],
                ['Reminds', it.renewal_recipients.join(', ')],
              ]}
            />
          </ConsoleCard>
        );
      })}
      <div>
        <ActionButton icon="plus" text="Add contract" disabledBecause={whyNot}>
          {(onClose) => <NewContract orgId={org_id} onClose={onClose} />}
        </ActionButton>
      </div>
    </div>
  );
}

function ContractFields(): ReactNode {
  return (
    <>
      <div className="side-by-side">
        <SelectField name="product" label="Product" choices={choicesOf(PRODUCT_NAMES)} />
        <Field name="tier" label="Tier" />
      </div>
      <div className="side-by-side">
        <Field name="start_date" label="Start date" type="date" />
        <Field name="end_date" label="End date" type="date" />
      </div>
      <Field name="quota" label="Credits" inputMode="numeric" placeholder="Unlimited" />
      <Field
        name="renewal_recipients"
        label="Renewal recipients"
        help={`Work addresses, with commas between. They are mailed ${RENEWAL_NOTICE_DAYS} days before the end.`}
      />
      <CheckField name="billed" label="Billed" />
    </>
  );
}

function NewContract({ orgId, onClose }: { orgId: string; onClose: () => void }): ReactNode {
  const { mutateAsync } = useWrite('createContract');
  const form = useForm<z.input<typeof Typed>, unknown, z.output<typeof Typed>>({
    resolver: zodResolver(Typed),
    defaultValues: {
      product: 'platform',
      tier: '',
      start_date: '',
      end_date: '',
      quota: '',
      billed: false,
      renewal_recipients: '',
    },
  });
  return (
    <FormDialog
      title="New contract"
      action="Add"
      {...{ form, onClose }}
      onSubmit={(body) => mutateAsync({ params: { org_id: orgId }, body }).then(onClose)}
    >
      <ContractFields />
    </FormDialog>
  );
}

interface EditProps {
  contract: Contract;
  params: Record<'org_id' | 'id', string>;
  onClose: () => void;
}

function EditContract({ contract, params, onClose }: EditProps): ReactNode {
  const { mutateAsync } = useWrite('editContract');
  const editing = useEditForm({
    schema: Typed,
    values: {
      ...contract,
      quota: String(contract.quota ?? ''),
      renewal_recipients: contract.renewal_recipients.join(', '),
    },
    revision: contract.revision,
    save: (body) => mutateAsync({ params, body }).then(onClose),
  });
  return (
    <FormDialog title="Edit contract" action="Save" {...editing} onClose={onClose}>
      <ContractFields />
    </FormDialog>
  );
}
