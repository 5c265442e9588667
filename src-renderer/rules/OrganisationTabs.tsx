import { SegmentedControl } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { callQuery } from '../data/calls.ts';
import { Picker } from '../forms/Picker.tsx';
import { useOrganisation } from '../session/current.ts';

/** Moves the window between a primary organisation, where rules are made, and its subgroups. */
export function OrganisationTabs(): ReactNode {
  const { id, parent_id } = useOrganisation().organization;
  const [, setParams] = useSearchParams();
  const primaryId = parent_id ?? id;
  const { data, error } = useQuery(callQuery(primaryId, 'listRuleOrganisations', {}));
  const subgroups = (data?.items ?? [])
    .filter((it) => it.parent_id === primaryId)
    .map((it) => ({ value: it.id, label: it.name }));
  const subgroupId = parent_id ? id : subgroups[0]?.value;
  if (!subgroupId) return null;
  function enter(org: string): void {
    if (org !== id) setParams({ org });
  }
  return (
    <div className="toolbar">
      <span title={error?.message}>
        <SegmentedControl
          size="small"
          intent="primary"
          aria-label="Organisation"
          options={[
            { value: primaryId, label: 'Primary Org', disabled: !data },
            { value: subgroupId, label: 'Subgroups' },
          ]}
          value={id}
          onValueChange={enter}
        />
      </span>
      {parent_id && subgroups.some(({ value }) => value === id) && (
        <Picker name="Subgroup" choices={subgroups} selected={id} onPick={enter} />
      )}
    </div>
  );
}
