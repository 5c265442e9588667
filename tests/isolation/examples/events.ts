import { csv } from '../../support/server.ts';

export async function furnish({ owner, member }) {
  const found = { module: 'web-apps', magnitude: 'low', host: 'leak.private.example' };
  const { ids } = await owner.call('addEvents', {
    body: {
      events: [
        { ...found, title: 'A private leak', secrets: { password: 'private-Passw0rd' } },
        { ...found, title: 'Another private leak', tags: ['private-loose'] },
        {
          ...found,
          module: 'dns',
          title: 'A secluded leak',
          magnitude: 'none',
          tags: ['secluded'],
          attributes: { record_type: 'secluded' },
        },
      ],
    },
  });
  const event = { params: { id: ids[0] } };
  const { incident_id } = await owner.call('getEvent', { params: { id: ids[1] } });
  await owner.import(csv({ ...found, title: 'A private file', password: 'private-Passw0rd' }));
  const tag = await owner.call('addTag', { body: { name: 'private tag' } });
  const child = await owner.call('addTag', { body: { name: 'private child', parent_id: tag.id } });
  const split = {
    params: { module: 'api' },
    body: { from_module: 'web-apps', date: '2025-03-01' },
  };
  await owner.call('setModuleSplit', split);
  const note = { to: owner.userId, note: 'A private remark.', reassign: false };
  const handover = await member.call('handOver', { body: note });
  return {
    editEvent: { ...event, body: { revision: 1, magnitude: 'high', assignee: member.userId } },
    addEvents: { body: { events: [{ ...found, title: 'Typed in' }] } },
    makeIncidentFromEvents: { body: { event_ids: [ids[0]], title: 'By hand', priority: 1 } },
    addEventsToIncident: { body: { event_ids: [ids[0]], incident_id } },
    revealSecret: { ...event, body: { kind: 'password' } },
    setModuleSplit: { ...split, body: { ...split.body, date: '2025-04-01' } },
    removeModuleSplit: { params: split.params },
    listAttributeValues: { params: { module: 'dns' }, query: { attribute: 'record_type' } },
    handOver: { body: { to: member.userId, note: 'Quiet night.' } },
    getHandover: { params: handover },
    acceptHandover: { params: handover },
    addTag: { body: { name: 'new', parent_id: tag.id } },
    adoptTag: { body: { name: 'loose', parent_id: tag.id } },
    editTag: { params: { id: child.id }, body: { title: 'Renamed' } },
    moveTag: { params: { id: child.id }, body: { parent_id: 'root', before_id: tag.id } },
    deleteTag: { params: { id: child.id } },
  };
}
