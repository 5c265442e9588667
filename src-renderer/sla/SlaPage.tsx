import './sla.css';
import { Callout, Checkbox, InputGroup } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useEffect, useRef } from 'react';
import { useController, useForm } from 'react-hook-form';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { PRIORITIES, type Priority } from '../../src-shared/incidents/lifecycle.ts';
import { displayName } from '../../src-shared/members/member.ts';
import type { Sla } from '../../src-shared/sla/calls.ts';
import type { SlaPolicy } from '../../src-shared/sla/policy.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { PriorityMark } from '../events/Marks.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { ChecksField } from '../forms/ChecksField.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { isMarked } from '../forms/dirty.ts';
import { TextField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { toast } from '../shell/toasts.ts';
import { formOf, PolicyForm, SUGGESTED } from './policy-form.ts';

const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'].map(
  (label, index) => ({ label, value: String(index + 1) }),
);

export function SlaPage(): ReactNode {
  const query = useCall('getSla', {});
  return (
    <Sheet title="SLA and escalation">
      {query.data ? <Policy sla={query.data} /> : <NotLoaded query={query} what="the policy" />}
    </Sheet>
  );
}

function sourceOf({ policy, inherited_from, followers }: Sla, name: string): string {
  const own = inherited_from
    ? `${name} follows the policy of ${inherited_from}. Saving gives it one of its own.`
    : policy
      ? `This is the policy of ${name}.`
      : `${name} has no policy, so no clocks run. These figures are a suggestion until you save them.`;
  if (followers === 0) return own;
  return (
    `${own} It also holds for ${count(followers, 'organisation')} below this one, ` +
    'each in its own time zone, unless given another.'
  );
}

function Policy({ sla }: { sla: Sla }): ReactNode {
  const { organization } = useOrganisation();
  const whyNot = useWhyNot(write('organisation'));
  const set = useWrite('setSla');
  const members = useCall('listAssignees', { query: { limit: LIMITS.pageRows } }).data?.items;
  const form = useForm({
    resolver: zodResolver(PolicyForm),
    values: formOf(sla.policy ?? SUGGESTED),
    resetOptions: { keepDirtyValues: true },
  });
  const isDirty = isMarked(form.formState.dirtyFields);
  const basedOn = useRef(sla.revision);
  useEffect(() => {
    if (!isDirty) basedOn.current = sla.revision;
  }, [isDirty, sla.revision]);

  async function save(policy: SlaPolicy | null): Promise<void> {
    try {
      const saved = await set.mutateAsync({ body: { policy, revision: basedOn.current } });
      form.reset(formOf(saved.policy ?? SUGGESTED), { keepDirtyValues: false });
    } catch (error) {
      if (!hasCode(error, 'conflict')) throw error;
      basedOn.current = sla.revision;
      throw new Error(`${error.message} Save again to keep yours.`, { cause: error });
    }
    toast('success', 'Saved. Open incidents get their new deadlines now.');
  }

  const people = (members ?? []).map((it) => ({ value: it.id, label: displayName(it) }));
  const others =
    (members && sla.policy?.escalate_to.filter((id) => members.every((it) => it.id !== id))) ?? [];
  people.push(
    ...others.map((value) => ({ value, label: 'Someone who no longer works on incidents' })),
  );
  return (
    <div className="sla-form">
      <Callout className="sla-source" compact icon="info-sign">
        {sourceOf(sla, organization.name)}
      </Callout>
      <Form form={form} onSubmit={save} disabledBecause={whyNot}>
        <Section
          title="Targets"
          about={
            'Both clocks start when an incident is opened or reopened, and stop while it waits. ' +
            'Leave a target empty for none.'
          }
        >
          <table className="plain-table sla-targets">
            <thead>
              <tr>
                {['Priority', 'Acknowledge within', 'Resolve within', 'Counting'].map((name) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {PRIORITIES.map((priority) => (
                <TargetRow key={priority} priority={priority} />
              ))}
            </tbody>
          </table>
        </Section>
        <Section
          title="Business hours"
          about={`In the organisation's time zone, ${organization.time_zone}, summer and winter.`}
        >
          <ChecksField name="hours.days" label="Days" choices={DAYS} />
          <div className="side-by-side">
            <Field name="hours.from" label="From" placeholder="09:00" />
            <Field name="hours.to" label="To" placeholder="17:00" help="May be on the next day" />
          </div>
          <TextField
            name="hours.holidays"
            label="Holidays"
            rows={2}
            help="Dates as YYYY-MM-DD, with commas or on separate lines."
          />
        </Section>
        <Section
          title="Escalation"
          about={
            'These people and the assignee are notified once of each missed deadline. ' +
            'These people also get a mail, if the server can send it.'
          }
        >
          <Field
            name="p0_unacknowledged"
            label="Also escalate a P0 that is unacknowledged after"
            placeholder="Never"
            help="Counted day and night."
          />
          <ChecksField name="escalate_to" label="Escalate to" choices={people} />
        </Section>
        <Submit text="Save">
          {sla.revision > 0 && (
            <ActionButton text="Remove this policy…" variant="minimal" disabledBecause={whyNot}>
              {(onClose) => (
                <Confirm action="Remove" onConfirm={() => save(null)} onClose={onClose}>
                  Remove the policy of {organization.name}? Its incidents then follow that of its
                  parent or MSSP, or else have no deadlines.
                </Confirm>
              )}
            </ActionButton>
          )}
        </Submit>
      </Form>
    </div>
  );
}

function TargetRow({ priority }: { priority: Priority }): ReactNode {
  const path = `targets.P${priority}`;
  const { field } = useController<Record<string, boolean>>({ name: `${path}.business_hours` });
  return (
    <tr>
      <th scope="row">
        <PriorityMark priority={priority} />
      </th>
      <TargetCell name={`${path}.acknowledge`} label={`Acknowledge a P${priority} within`} />
      <TargetCell name={`${path}.resolve`} label={`Resolve a P${priority} within`} />
      <td>
        <Checkbox
          label="Business hours only"
          checked={field.value}
          onChange={() => field.onChange(!field.value)}
        />
      </td>
    </tr>
  );
}

function TargetCell({ name, label }: { name: string; label: string }): ReactNode {
  const { field, fieldState } = useController<Record<string, string>>({ name });
  const { ref, ...input } = field;
  const { error } = fieldState;
  return (
    <td>
      <InputGroup
        {...input}
        inputRef={ref}
        aria-label={label}
        aria-invalid={Boolean(error)}
        intent={error && 'danger'}
        placeholder="No target"
      />
      {error && (
        <div className="danger" role="alert">
          {error.message}
        </div>
      )}
    </td>
  );
}
