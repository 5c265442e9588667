import { zodResolver } from '@hookform/resolvers/zod';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { CalculationRequest, FILL_ALL, RefreshRequest } from '../../src-shared/nexus/risk.ts';
import { DEFAULT_SEED, DEFAULT_TRIALS } from '../../src-shared/nexus/simulation.ts';
import { callQuery, writeOnce } from '../data/calls.ts';
import { ChecksField } from '../forms/ChecksField.tsx';
import { failWith } from '../data/failures.ts';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation } from '../session/current.ts';
import { type Typed, typedAs } from './forms.ts';
import { ORGANISATION, OrganisationField, useTellDone } from './organisation.tsx';

interface Props {
  onMade: () => void;
  onClose: () => void;
}

const TypedRequest = typedAs(CalculationRequest.safeExtend(ORGANISATION), ['trials', 'seed']);
const TypedRefresh = RefreshRequest.extend(ORGANISATION);
const BLANK: Typed = {
  start_date: '',
  end_date: '',
  trials: `${DEFAULT_TRIALS}`,
  seed: `${DEFAULT_SEED}`,
};

function useDone({ onMade, onClose }: Props): (message: string, orgId: string) => void {
  const { org_id } = useOrganisation();
  const tell = useTellDone('/risk-calculations');
  return (message, orgId) => {
    onClose();
    tell(message, orgId);
    if (orgId === org_id) onMade();
  };
}

export function TriggerDialog(props: Props): ReactNode {
  const done = useDone(props);
  const defaultValues: Typed = { ...BLANK, org_id: useOrganisation().org_id };
  const form = useForm({ resolver: zodResolver(TypedRequest), defaultValues });
  const hasBlank = Object.values(useWatch({ control: form.control })).includes('');
  return (
    <FormDialog
      title="Trigger a calculation"
      action="Calculate"
      form={form}
      onClose={props.onClose}
      onSubmit={async ({ org_id, ...body }) => {
        await writeOnce(org_id, 'triggerCalculation', { params: { org_id }, body }).catch(
          failWith('Calculation failed to trigger.'),
        );
        done('Calculation triggered', org_id);
      }}
    >
      <p className="muted">It prices every incident that was open at any time in the period.</p>
      <OrganisationField />
      <Field name="start_date" label="Start date" type="date" autoFocus />
      <Field name="end_date" label="End date" type="date" />
      <Field name="trials" label="Years to simulate" />
      <Field name="seed" label="Seed" />
      {form.formState.isSubmitted && hasBlank && (
        <p className="danger" role="alert">
          {FILL_ALL}
        </p>
      )}
    </FormDialog>
  );
}

export function RefreshDialog(props: Props): ReactNode {
  const done = useDone(props);
  const defaultValues = { org_id: useOrganisation().org_id, nodes: [] };
  const form = useForm({ resolver: zodResolver(TypedRefresh), defaultValues });
  const chosen = useWatch({ control: form.control, name: 'org_id' });
  const stored = useQuery(callQuery(chosen, 'listCalculations', { query: { limit: 1 } }));
  const risk = useQuery(callQuery(chosen, 'getRisk', { query: { trend_days: 30 } }));
  const [latest, open] = [stored.data?.items[0], risk.data?.threats ?? []];
  const nodes = new Set([...(latest?.threats ?? []), ...open].map(({ module }) => module));
  return (
    <FormDialog
      title="Refresh impacts"
      action="Refresh"
      form={form}
      onClose={props.onClose}
      onSubmit={async ({ org_id, ...body }) => {
        await writeOnce(org_id, 'refreshImpacts', { params: { org_id }, body }).catch(
          failWith('Failed to refresh impacts.'),
        );
        done('Impacts refreshed', org_id);
      }}
    >
      <p className="muted">
        The latest calculation is stored again, with these threats as they are open and priced now.
      </p>
      <OrganisationField />
      {risk.error && <p className="danger">{risk.error.message}</p>}
      <ChecksField
        name="nodes"
        label="Nodes"
        choices={[...nodes].map((value) => ({ value, label: MODULE_NAMES[value] }))}
      />
    </FormDialog>
  );
}
