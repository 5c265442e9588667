import { Icon } from '@blueprintjs/core';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useController, useFormContext, useWatch } from 'react-hook-form';
import { ModuleKey } from '../../../src-shared/events/modules.ts';
import {
  ALERTS_NEED_INCIDENTS,
  groupKeysOf,
  REPORT_NEEDS_ENABLED_RULE,
  type Rule,
  usualGrouping,
} from '../../../src-shared/rules/rule.ts';
import { GROUP_KEY_NAMES } from '../../../src-shared/rules/wording.ts';
import { AlertFields } from '../../alerts/AlertFields.tsx';
import { ReportFields } from '../../alerts/ReportFields.tsx';
import { ChecksField } from '../../forms/ChecksField.tsx';
import { choicesOf } from '../../forms/choices.ts';
import { CheckField, SelectField, TextField } from '../../forms/fields.tsx';
import { Field } from '../../forms/Form.tsx';
import { PRIORITY_CHOICES } from '../../incidents/choices.ts';
import { Section } from '../../settings/Sheet.tsx';
import { FilterField } from '../FilterField.tsx';
import { FollowUpField } from '../FollowUpField.tsx';
import { useModuleChoices } from '../rights.ts';
import { AssetsField } from './AssetsField.tsx';
import { SubgroupsSection } from './SubgroupsSection.tsx';
import { BY_MAGNITUDE, messagesOf, type TypedRule } from './typed-rule.ts';

const CHOOSE = { value: '', label: 'Choose…' };
const PRIORITIES = [
  { value: BY_MAGNITUDE, label: 'By magnitude' },
  ...PRIORITY_CHOICES.map(({ value, label }) => ({ value: String(value), label })),
];
const UNITS = choicesOf({ minute: 'minutes', hour: 'hours', day: 'days' });
const VISIBILITIES = choicesOf({
  public: 'Public: everyone who can see alert rules',
  private: 'Private: its owner and the admins',
});

const LOCKED = (
  <>
    <Icon className="centred" icon="lock" size={12} /> Fixed in a built-in rule. Clone it to change
    this.
  </>
);

/** Every field of the surrounding rule form. */
export function RuleSections({ saved }: { saved: Rule | undefined }): ReactNode {
  const isLocked = saved?.is_built_in ?? false;
  const modules = useModuleChoices(saved?.menu_key);
  return (
    <>
      <Section title="About" about={isLocked && LOCKED}>
        <fieldset className="form-fields" disabled={isLocked}>
          <Field name="title" label="Name" autoComplete="off" autoFocus={!saved} />
          <TextField name="description" label="Description" rows={2} />
        </fieldset>
      </Section>
      <Section
        title="Filter"
        about={isLocked ? LOCKED : 'An event goes to the first enabled rule that matches it.'}
      >
        <fieldset className="form-fields" disabled={isLocked}>
          <SelectField
            name="menu_key"
            label="Module"
            choices={saved ? modules : [CHOOSE, ...modules]}
          />
          <FilterField
            name="query"
            label="Filter query"
            verb="Takes"
            placeholder="magnitude:high host:*.example"
            usual={isLocked ? undefined : 'magnitude:low,medium,high'}
          />
          {!isLocked && <AssetsField />}
        </fieldset>
      </Section>
      <Section
        title="Incidents"
        about={
          saved?.watches === 'peer'
            ? LOCKED
            : 'Each group of events gets an incident, once it has reached the threshold within the time.'
        }
      >
        <fieldset className="form-fields" disabled={saved?.watches === 'peer'}>
          <IncidentFields isNew={!saved} />
        </fieldset>
      </Section>
      <Section title="Alerts" about="Who is told when an incident opens or reopens.">
        <Alerts isPaused={saved?.alerts_paused ?? false} />
      </Section>
      <Section title="Report" about="The matching events, by e-mail on a schedule.">
        <Report wasEnabled={saved?.enabled ?? true} />
      </Section>
      <Section title="Follow-up">
        <FollowUpField />
      </Section>
      {!isLocked && <SubgroupsSection />}
      <Section title="Status">
        <CheckField name="enabled" label="Enabled" />
        {!isLocked && <SelectField name="visibility" label="Visibility" choices={VISIBILITIES} />}
      </Section>
    </>
  );
}

function IncidentFields({ isNew }: { isNew: boolean }): ReactNode {
  const { setValue, getValues, clearErrors } = useFormContext<TypedRule>();
  const [menu_key, isOn] = useWatch<TypedRule, ['menu_key', 'create_incidents']>({
    name: ['menu_key', 'create_incidents'],
  });
  const module = ModuleKey.safeParse(menu_key).data;

  const groupedFor = useRef(module);
  const regroup = useEffectEvent(() => {
    const chosen = getValues('group_by');
    const isUsual =
      chosen.toSorted().join() === usualGrouping(groupedFor.current).toSorted().join();
    const kept = chosen.filter((key) => groupKeysOf(module).includes(key));
    if (groupedFor.current !== module) setValue('group_by', isUsual ? usualGrouping(module) : kept);
    groupedFor.current = module;
  });
  useEffect(() => regroup(), [module]);
  useEffect(() => {
    if (isOn) return;
    setValue('alerts', { ...getValues('alerts'), enabled: false });
    clearErrors('alerts');
  }, [isOn, setValue, getValues, clearErrors]);

  return (
    <>
      <CheckField
        name="create_incidents"
        label="Open incidents"
        help={isOn ? undefined : 'Its events go on to the rules after it.'}
      />
      <div className="rule-numbers">
        <SelectField
          name="priority"
          label="Priority"
          choices={isNew ? [CHOOSE, ...PRIORITIES] : PRIORITIES}
        />
        <Field name="threshold" label="Threshold" inputMode="numeric" autoComplete="off" />
        <Field name="window_minutes.amount" label="Within" inputMode="numeric" autoComplete="off" />
        <SelectField name="window_minutes.unit" label="Unit" choices={UNITS} />
      </div>
      <ChecksField
        name="group_by"
        label="Group by"
        choices={groupKeysOf(module ?? 'web-apps').map((value) => ({
          value,
          label: GROUP_KEY_NAMES[value],
        }))}
      />
    </>
  );
}

/** A part that is switched off hides its fields, but keeps what was typed in them. */
function HiddenFaults({ error }: { error: unknown }): ReactNode {
  const [message] = Object.values(messagesOf(error));
  return message && <p className="danger">{message}. Switch this on to correct it.</p>;
}

function Alerts({ isPaused }: { isPaused: boolean }): ReactNode {
  const { field, fieldState } = useController<Pick<TypedRule, 'alerts'>, 'alerts'>({
    name: 'alerts',
  });
  const makesIncidents = useWatch<TypedRule, 'create_incidents'>({ name: 'create_incidents' });
  return (
    <>
      <AlertFields
        value={field.value}
        onChange={field.onChange}
        disabled={!makesIncidents}
        errors={messagesOf(fieldState.error)}
      />
      {!field.value.enabled && <HiddenFaults error={fieldState.error} />}
      {!makesIncidents && <p className="muted">{ALERTS_NEED_INCIDENTS}</p>}
      {isPaused && <p className="muted">Alerts are paused until the licence is renewed.</p>}
    </>
  );
}

function Report({ wasEnabled }: { wasEnabled: boolean }): ReactNode {
  const { field, fieldState } = useController<Pick<TypedRule, 'report'>, 'report'>({
    name: 'report',
  });
  const isFixed = !useWatch<TypedRule, 'enabled'>({ name: 'enabled' }) && !wasEnabled;
  return (
    <>
      <ReportFields
        value={field.value}
        onChange={field.onChange}
        disabled={isFixed}
        errors={messagesOf(fieldState.error)}
      />
      {!field.value.enabled && <HiddenFaults error={fieldState.error} />}
      {isFixed && <p className="muted">{REPORT_NEEDS_ENABLED_RULE}</p>}
    </>
  );
}
