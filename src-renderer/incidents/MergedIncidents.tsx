import { AnchorButton, Button } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import type { IncidentDetail } from '../../src-shared/incidents/incident.ts';
import { whyFrozen } from '../../src-shared/incidents/lifecycle.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useWrite } from '../data/calls.ts';
import { useWhyNot } from '../session/current.ts';
import { toast, toastError } from '../shell/toasts.ts';
import { Activity } from './Activity.tsx';

const SHOWN_AT_FIRST = 5;

/** The incidents that were merged into one, each with its own history and a way out. */
export function MergedIncidents({ incident }: { incident: IncidentDetail }): ReactNode {
  const whyNot = useWhyNot(write('incidents'), write(incident.menu_key)) ?? whyFrozen(incident);
  const unmerge = useWrite('unmergeIncident');
  const [openId, open] = useState<string>();
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const { merged } = incident;
  if (merged.length === 0) return null;
  const look = { variant: 'minimal', size: 'small' } as const;
  return (
    <section aria-label="Merged incidents">
      <h2 className="label">Merged into it ({merged.length})</h2>
      {merged.slice(0, limit).map(({ incident_id: id, incident_display_id: name, title, host }) => (
        <div key={id} className="incident-merged">
          <div className="row">
            <span className="mono">{name}</span>
            <span className="grow">
              {displayEvidence(title === incident.title ? (host ?? title) : title)}
            </span>
            <Button
              {...look}
              text="History"
              aria-label={`History of ${name}`}
              aria-expanded={id === openId}
              active={id === openId}
              onClick={() => open(id === openId ? undefined : id)}
            />
            <AnchorButton
              {...look}
              text="Unmerge"
              aria-label={`Unmerge ${name}`}
              disabled={whyNot !== undefined || unmerge.isPending}
              title={whyNot}
              onClick={() =>
                void unmerge.mutateAsync({ params: { id } }).then(
                  () => toast('success', `${name} is an incident of its own again`),
                  (error: unknown) => toastError(`Failed to unmerge ${name}`, error),
                )
              }
            />
          </div>
          {id === openId && <Activity id={id} />}
        </div>
      ))}
      {merged.length > limit && (
        <Button {...look} text="Show all" onClick={() => setLimit(Infinity)} />
      )}
    </section>
  );
}
