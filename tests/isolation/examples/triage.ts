import { expect } from 'vitest';
import { eventually } from '../../support/server.ts';
import { addSubgroup } from '../../support/tenancy.ts';
import { idsOf, openIncidents, policyWith, reread } from '../../support/triage.ts';

export async function furnish({ owner }) {
  const made = await openIncidents(
    owner,
    ...[1, 2, 3, 4].map((it) => ({ title: `A private case ${it}` })),
  );
  const [survivor, merged, other, handed] = idsOf(made);
  const hidden = idsOf(await owner.incidents({ menu_key: 'dns' }));
  await owner.call('mergeIncidents', { params: { id: survivor }, body: { ids: [merged] } });
  await owner.edit(made[3], { managed_by: await addSubgroup(owner, 'Handed to') });
  const ids = [survivor, other, ...hidden];
  const change = { add_tags: ['private'] };
  const bulk = {
    params: { id: (await owner.call('editIncidents', { body: { ids, change } })).id },
  };
  const [event] = await owner.events({ incident_id: other });
  const flagging = { ids: [event.id], change: { flagged: true } };
  const policy = policyWith({ escalate_to: [owner.userId] });
  await owner.call('setSla', { body: { policy } });
  await eventually(async () => expect((await reread(owner, made[0])).due_at).not.toBeNull());
  return {
    getVendorIncidentsByIds: { body: { ids } },
    getPartnerIncidentsByIds: { body: { ids } },
    listImpactedEvents: { params: { id: handed } },
    editImpactedIncident: { params: { id: handed }, body: { revision: 2, status: 'acknowledged' } },
    mergeIncidents: { params: { id: survivor }, body: { ids: [other] } },
    unmergeIncident: { params: { id: merged } },
    editIncidents: { body: { ids, change: { priority: 2 } } },
    uploadValidations: {
      body: new TextEncoder().encode('Incident,Validation\nINC-1,Successful\n'),
    },
    undoIncidentEdits: bulk,
    editEvents: { body: flagging },
    undoEventEdits: { params: { id: (await owner.call('editEvents', { body: flagging })).id } },
    markIncidents: { body: { ids, is_read: true } },
    getBulkEdit: bulk,
    listBulkRecords: bulk,
    setSla: { body: { policy } },
  };
}
