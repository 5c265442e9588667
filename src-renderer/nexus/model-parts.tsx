import { Tag } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Link } from 'react-router';
import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import { ASSUMPTIONS, DEFAULT_BASE_IMPACT } from '../../src-shared/nexus/defaults.ts';
import {
  BaseImpactFields,
  CostFields,
  ImpactFields,
  type RiskModel,
  WeightFields,
} from '../../src-shared/nexus/model.ts';
import { formatMoney } from '../../src-shared/nexus/money.ts';
import { callQuery, useWrite, writeOnce } from '../data/calls.ts';
import { SelectField, TextField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { QueryField } from '../query/QueryField.tsx';
import { useOrganisation } from '../session/current.ts';
import { Entries } from './Entries.tsx';
import { COST_FIELDS, type Typed, typedAs } from './forms.ts';
import { ORGANISATION, OrganisationField, useTellDone } from './organisation.tsx';
import { riskyIncidents } from './paths.ts';

function ModuleField({ blank }: { blank: string }): ReactNode {
  const { rights } = useOrganisation();
  const choices = ModuleKey.options
    .filter((module) => allows(rights, read(module)))
    .map((value) => ({ value, label: MODULE_NAMES[value] }));
  return (
    <SelectField name="module" label="Module" choices={[{ value: '', label: blank }, ...choices]} />
  );
}

const NAME = <Field name="name" label="Name" autoFocus />;

/** Each organisation has its own currency. */
function MinimumField(): ReactNode {
  const orgId = useWatch<Typed, 'org_id'>({ name: 'org_id' });
  const currency = useQuery(callQuery(orgId, 'getRiskModel', {})).data?.currency;
  return <Field name="minimum" label={currency ? `Minimum, in ${currency}` : 'Minimum'} />;
}

export function CostMatrices({ cost_matrices, currency }: RiskModel): ReactNode {
  const own = useOrganisation().org_id;
  const tell = useTellDone('/risk-model');
  const { mutateAsync: edit } = useWrite('editCostMatrix');
  const money = (amount: number): string => formatMoney(amount, currency);
  return (
    <Entries
      title="Cost matrices"
      about={
        'What one loss costs. ' +
        'An incident takes the most specific matrix that covers it, or else an assumed cost.'
      }
      noun="cost matrix"
      entries={cost_matrices}
      nameOf={(it) => it.name}
      columns={[
        ['Module', (it) => (it.module ? MODULE_NAMES[it.module] : 'Every module')],
        ['Tag', (it) => it.tag ?? 'Any'],
        ['Minimum', (it) => money(it.minimum), 'amount'],
        ['Most likely', (it) => money(it.most_likely), 'amount'],
        ['Maximum', (it) => money(it.maximum), 'amount'],
      ]}
      schema={typedAs(CostFields.safeExtend(ORGANISATION), COST_FIELDS)}
      blank={{
        org_id: own,
        name: '',
        module: '',
        tag: '',
        minimum: '',
        most_likely: '',
        maximum: '',
      }}
      fixedFields={<OrganisationField />}
      fields={
        <>
          {NAME}
          <ModuleField blank="Every module" />
          <Field name="tag" label="Tag" help="It covers the tags below it. Empty is any tag." />
          <MinimumField />
          <Field name="most_likely" label="Most likely" />
          <Field name="maximum" label="Maximum" />
        </>
      }
      add={async ({ body: { org_id, ...body } }) => {
        await writeOnce(org_id, 'addCostMatrix', { body });
        if (org_id !== own) tell(`“${body.name}” is in that organisation's risk model`, org_id);
      }}
      edit={({ params, body: { org_id: _own, ...body } }) => edit({ params, body })}
      remove={useWrite('deleteCostMatrix').mutateAsync}
    />
  );
}

export function AssumedCosts({ cost_matrices, currency }: RiskModel): ReactNode {
  const assumed = ModuleKey.options.filter(
    (module) => !cost_matrices.some((it) => it.tag === null && (it.module ?? module) === module),
  );
  if (assumed.length === 0) return null;
  return (
    <section>
      <h2 className="label">Assumptions to replace</h2>
      <p className="muted">Round starting figures from no study. A cost matrix replaces them.</p>
      <table className="plain-table" aria-label="Assumptions to replace">
        <thead>
          <tr>
            <th>Impact</th>
            <th>Modules</th>
            <th className="amount">Minimum</th>
            <th className="amount">Most likely</th>
            <th className="amount">Maximum</th>
          </tr>
        </thead>
        <tbody>
          {[...new Set(assumed.map((module) => ASSUMPTIONS[module]))].map((cost) => (
            <tr key={cost.impact}>
              <th scope="row" className="whole">
                {cost.impact}
              </th>
              <td>
                {assumed
                  .flatMap((it) => (ASSUMPTIONS[it] === cost ? MODULE_NAMES[it] : []))
                  .join(', ')}
              </td>
              {[cost.minimum, cost.most_likely, cost.maximum].map((amount) => (
                <td key={amount} className="amount">
                  {formatMoney(amount, currency)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function BaseImpacts({ base_impacts, base_impact_id }: RiskModel): ReactNode {
  return (
    <Entries
      title="Base impacts"
      about={
        'How exposed each peer group is, from 0 to 1. ' +
        `Yours multiplies every frequency; without one, ${DEFAULT_BASE_IMPACT} is assumed.`
      }
      noun="base impact"
      entries={base_impacts}
      nameOf={(it) => it.peer_group}
      columns={[
        ['Chosen', (it) => it.id === base_impact_id && <Tag minimal>Your peer group</Tag>],
        ['Base impact', (it) => it.value, 'amount'],
      ]}
      schema={typedAs(BaseImpactFields, ['value'])}
      blank={{ peer_group: '', value: '' }}
      fields={
        <>
          <Field name="peer_group" label="Peer group" placeholder="Retail banks" autoFocus />
          <Field name="value" label="Base impact" help="From 0 to 1." />
        </>
      }
      add={useWrite('addBaseImpact').mutateAsync}
      edit={useWrite('editBaseImpact').mutateAsync}
      remove={useWrite('deleteBaseImpact').mutateAsync}
    />
  );
}

export function TagWeightRules({ tag_weight_rules }: RiskModel): ReactNode {
  return (
    <Entries
      title="Tag weight rules"
      about="Each changes how often the incidents that it matches lead to a loss."
      noun="tag weight rule"
      entries={tag_weight_rules}
      nameOf={(it) => it.name}
      columns={[
        [
          'Condition',
          ({ condition }) => (
            <Link className="mono" to={riskyIncidents([`(${condition})`])}>
              {condition}
            </Link>
          ),
        ],
        [
          'Modification factor',
          ({ modification_factor: factor }) => `${factor > 0 ? '+' : ''}${factor}%`,
          'amount',
        ],
      ]}
      schema={typedAs(WeightFields, ['modification_factor'])}
      blank={{ name: '', condition: '', modification_factor: '' }}
      fields={
        <>
          {NAME}
          <QueryField
            name="condition"
            label="Condition"
            subject="incidents"
            placeholder="tag:phishing"
          />
          <Field
            name="modification_factor"
            label="Modification factor"
            help="In per cent: 100 doubles the frequency, and -100 removes it."
          />
        </>
      }
      add={useWrite('addTagWeightRule').mutateAsync}
      edit={useWrite('editTagWeightRule').mutateAsync}
      remove={useWrite('deleteTagWeightRule').mutateAsync}
    />
  );
}

export function BusinessImpacts({ business_impacts }: RiskModel): ReactNode {
  return (
    <Entries
      title="Business impacts"
      about="What a module's losses mean to you, as the graph names them. Several share its loss equally."
      noun="business impact"
      entries={business_impacts}
      nameOf={(it) => it.name}
      columns={[
        ['Module', (it) => MODULE_NAMES[it.module]],
        ['Description', (it) => it.description],
      ]}
      schema={typedAs(ImpactFields, [])}
      blank={{ name: '', description: '', module: '' }}
      fields={
        <>
          {NAME}
          <TextField name="description" label="Description" rows={3} />
          <ModuleField blank="Choose…" />
        </>
      }
      add={useWrite('addBusinessImpact').mutateAsync}
      edit={useWrite('editBusinessImpact').mutateAsync}
      remove={useWrite('deleteBusinessImpact').mutateAsync}
    />
  );
}
