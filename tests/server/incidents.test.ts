import { describe, expect, test } from 'vitest';
import { DAY, SECOND } from '../../src-shared/time/clock.ts';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';

async function withIncidents(...rows) {
  const workspace = await startWorkspace();
  await workspace.owner.import(csv(...rows));
  const incidents = await workspace.owner.incidents();
  const numbers = async (filter) =>
    (await workspace.owner.incidents(filter)).map((it) => Number(it.incident_display_id.slice(4)));
  return { ...workspace, incidents, incident: incidents[0], numbers };
}

describe('the list', () => {
  const ROWS = [
    { title: 'zebra 100%', magnitude: 'low', host: 'b.example', module: 'dns' },
    { title: 'Éclair', magnitude: 'high', host: '' },
    { title: 'Apple', host: 'bücher.example', cves: 'CVE-2024-0001' },
    { title: 'apple_pie', host: 'b-c.example' },
  ];

  test('is paged, with the total of all pages', async () => {
    const { owner } = await withIncidents(...ROWS);
    expect(await owner.call('listIncidents', { body: { limit: 3, page: 2 } })).toMatchObject({
      total: 4,
      page: 2,
      limit: 3,
      items: [{ incident_display_id: 'INC-1' }],
    });
    await expect(owner.call('listIncidents', { body: { limit: 501 } })).rejects.toMatchObject(
      refusedWith('invalid', { fields: { limit: 'A page holds at most 500 rows' } }),
    );
  });

  test('sorts the same way on every database, with blanks last', async () => {
    const { owner, incidents, numbers } = await withIncidents(...ROWS);
    await owner.edit(incidents[2], { assignee: owner.userId, status: 'acknowledged' });
    expect(await numbers({ sort_by: 'title' })).toEqual([3, 4, 1, 2]);
    expect(await numbers({ sort_by: 'host' })).toEqual([4, 1, 3, 2]);
    expect(await numbers({ sort_by: 'host', order_by: 'desc' })).toEqual([3, 1, 4, 2]);
    expect(await numbers({ sort_by: 'priority' })).toEqual([2, 4, 3, 1]);
    expect(await numbers({ sort_by: 'status' })).toEqual([4, 2, 1, 3]);
    expect(await numbers({ sort_by: 'assignee', order_by: 'desc' })).toEqual([3, 4, 2, 1]);
  });

  test('is searched without regard to case, defanging or wildcards', async () => {
    const { numbers } = await withIncidents(...ROWS);
    const searches = {
      ÉCLAIR: [2],
      '%': [1],
      _: [4],
      'b[.]example': [1],
      'BÜCHER.example': [3],
      'inc-2': [2],
      'apple cve-2024': [3],
      "'; drop": [],
    };
    for (const [search_string, expected] of Object.entries(searches)) {
      expect(await numbers({ search_string }), search_string).toEqual(expected);
    }
    expect(await numbers({ search_string: 'b-c', search_domain: 'title' })).toEqual([]);
    expect(await numbers({ search_string: 'b-c', search_domain: 'assets' })).toEqual([4]);
    expect(await numbers({ search_string: '1', search_domain: 'display-id' })).toEqual([1]);
  });

  test('is filtered, and its priority counts agree', async () => {
    const { owner, incidents, numbers, addMember, clock } = await withIncidents(...ROWS);
    const colleague = await addMember('org-user');
    await owner.edit(incidents[0], { assignee: owner.userId, status: 'acknowledged' });
    await owner.edit(incidents[1], { assignee: colleague.userId, status: 'resolved' });
    await owner.call('markIncidentRead', { params: { id: incidents[3].incident_id } });
    clock.sleep(DAY);
    await owner.import(csv({ title: 'Later' }));

    expect(await numbers({ assignee: 'me' })).toEqual([1]);
    expect(await numbers({ assignee: ['unassigned', colleague.userId] })).toEqual([2, 3, 4, 5]);
    expect(await numbers({ status: ['in-progress', 'closed'] })).toEqual([1, 2]);
    expect(await numbers({ status: 'resolved', priority: 0 })).toEqual([2]);
    expect(await numbers({ menu_key: 'dns' })).toEqual([1]);
    expect(await numbers({ from_date: '2026-06-02' })).toEqual([5]);
    expect(await numbers({ to_date: '2026-06-01' })).toEqual([1, 2, 3, 4]);
    expect(await numbers({ is_read: true })).toEqual([4]);
    expect(await colleague.incidents({ is_read: true })).toEqual([]);
    expect(
      await owner.call('countIncidentsByPriority', { body: { status: ['open', 'in-progress'] } }),
    ).toEqual({ P0: 0, P1: 3, P2: 1, total: 4 });
  });
});

describe('an edit', () => {
  test('is logged with who made it and both values', async () => {
    const { owner, incident, clock } = await withIncidents({});
    clock.sleep(SECOND);
    await owner.edit(incident, {
      status: 'acknowledged',
      priority: 0,
      assignee: owner.userId,
      comment: 'Looking into this now.',
    });
    expect((await owner.activity(incident)).toReversed()).toMatchObject([
      { action: 'created', user_name: null },
      { user_name: 'Day Shift', details: { field: 'status', old: 'Open', new: 'Acknowledged' } },
      { details: { field: 'priority', old: 'P1', new: 'P0' } },
      { details: { field: 'assignee', old: 'Unassigned', new: 'Day Shift' } },
      { action: 'commented', comment: 'Looking into this now.' },
    ]);
  });

  test('of the same field from an old revision conflicts, shows both values, and changes nothing', async () => {
    const { owner, incident } = await withIncidents({});
    await owner.edit(incident, { priority: 0 });
    await expect(
      owner.edit(incident, { priority: 2, status: 'acknowledged' }),
    ).rejects.toMatchObject({
      status: 409,
      problem: { conflicts: [{ field: 'priority', yours: 'P2', theirs: 'P0' }] },
    });
    expect(await owner.incidents()).toMatchObject([{ status: 'open', revision: 2 }]);
    expect(await owner.edit(incident, { status: 'in-progress', priority: 0 })).toMatchObject({
      status: 'in-progress',
      priority: 0,
    });
  });

  test('that races with others has one winner', async () => {
    const { owner, incident } = await withIncidents({});
    const tries = await Promise.allSettled(
      ['acknowledged', 'in-progress', 'resolved'].map((status) => owner.edit(incident, { status })),
    );
    expect(tries.map((it) => it.reason?.problem.code ?? 'saved').sort()).toEqual([
      'conflict',
      'conflict',
      'saved',
    ]);
  });

  test('is refused whole when it breaks a rule', async () => {
    const { owner, incident, addMember, addStranger } = await withIncidents({});
    const refusals = [
      [{ status: 'reopened' }, 'An incident that is Open cannot become Reopened.'],
      [{ status: 'closed' }, 'Closing takes a reason.'],
      [{ status: 'closed', close_reason: 'false-positive' }, '"False positive" needs a comment.'],
      [{ comment: 'Too short' }, 'at least 10 characters'],
      [{ assignee: (await addMember('audit')).userId }, 'must be a member who can change'],
      [{ assignee: (await addStranger()).userId }, 'must be a member who can change'],
      [{ titel: 'A misspelt field' }, 'titel'],
    ];
    for (const [change, message] of refusals) {
      await expect(owner.edit(incident, { priority: 0, ...change })).rejects.toThrow(message);
    }
    expect(await owner.incidents()).toEqual([incident]);
  });

  test('that closes or reopens an incident takes its events along', async () => {
    const { owner, incident } = await withIncidents({ port: 1 }, { port: 2 });
    const closed = await owner.edit(incident, { status: 'closed', close_reason: 'irrelevant' });
    expect((await owner.events()).map((it) => it.close_reason)).toEqual([
      'irrelevant',
      'irrelevant',
    ]);
    await owner.edit(closed, { status: 'reopened' });
    expect((await owner.events()).map((it) => it.status)).toEqual(['reopened', 'reopened']);
  });

  test('repeated with its idempotency key happens once', async () => {
    const { owner, incident } = await withIncidents({});
    const post = (comment) =>
      owner.call(
        'commentOnIncident',
        { params: { id: incident.incident_id }, body: { comment } },
        { idempotencyKey: 'key' },
      );
    const [first, second] = await Promise.all([
      post('Sent twice by a retry.'),
      post('Sent twice by a retry.'),
    ]);
    expect(second).toEqual(first);
    expect((await owner.activity(incident)).filter((entry) => entry.comment)).toHaveLength(1);
    await expect(post('Something else entirely.')).rejects.toThrow('was used for another request');
  });
});
