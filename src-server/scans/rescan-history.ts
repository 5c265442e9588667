import { allows, requireRight } from '../../src-shared/access/rights.ts';
import type { Page } from '../../src-shared/contract/lists.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { Problem } from '../../src-shared/contract/problem.ts';
import type { RescanListRequest } from '../../src-shared/scans/calls.ts';
import { type EventRescans, type Rescan, rescanDisplayId } from '../../src-shared/scans/rescan.ts';
import { RESCAN_FAULT } from '../../src-shared/scans/fault.ts';
import { isUnderWay } from '../../src-shared/scans/scan.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import { findEvent } from '../events/queries.ts';
import type { Viewer } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import { contains, readPage, searchTerms } from '../storage/queries.ts';
import { readJson } from '../storage/rows.ts';
import { readRefusals } from './rescans.ts';

function causeOf(problem: string | null): string {
  if (!problem) return 'It was cancelled.';
  const { code, message } = readJson(Problem, problem);
  return code === 'internal' ? `${RESCAN_FAULT}. ${message}` : message;
}

export function listRescans(
  viewer: Viewer,
  request: RescanListRequest & { event_id?: string },
): Promise<Page<Rescan>> {
  const { sql, orgId, rights } = viewer;
  const { outcome, incident_id, event_id } = request;
  const number = Number(/^rs-(\d{1,9})$/i.exec(request.search ?? '')?.[1] ?? 0);
  const terms = number ? [] : searchTerms(request.search);
  let query = sql
    .selectFrom('rescans')
    .innerJoin('jobs', 'jobs.id', 'rescans.job_id')
    .innerJoin('events', 'events.id', 'rescans.event_id')
    .selectAll('rescans')
    .select(['jobs.state as job_state', 'jobs.problem', 'jobs.created_by', 'jobs.created_at'])
    .select(['incident_id', 'issue', 'title', 'module', 'host', 'port'])
    .where('rescans.org_id', '=', allows(rights, read('events')) ? orgId : '')
    .where(inReadableModule(viewer))
    .where((it) => it.and(terms.map((term) => contains('search_text', term))))
    .orderBy('number', 'desc');
  if (number) query = query.where('number', '=', number);
  if (outcome) query = query.where('outcome', '=', outcome);
  if (incident_id) query = query.where('incident_id', '=', incident_id);
  if (event_id)
    query = query.where((it) => it('event_id', '=', event_id).or('new_event_id', '=', event_id));

  return readPage(query, request, async (rows) => {
    const nameOf = await readUserNames(
      sql,
      rows.map((row) => row.created_by),
    );
    return rows.map((row) => {
      const isCutShort = isUnderWay(row.state) && ['failed', 'cancelled'].includes(row.job_state);
      return {
        id: row.id,
        display_id: rescanDisplayId(row.number),
        job_id: row.job_id,
        event_id: row.event_id,
        new_event_id: row.new_event_id,
        incident_id: row.incident_id,
        issue: row.issue,
        title: row.title,
        module: row.module,
        host: row.host,
        port: row.port,
        status: isCutShort ? 'terminated' : row.state,
        outcome: row.outcome,
        note: isCutShort ? causeOf(row.problem) : row.note,
        is_follow_up: row.is_follow_up === 1,
        rescanned_by: nameOf(row.created_by) ?? '',
        rescanned_at: toInstant(row.created_at),
        duration: row.duration,
        issues_identified: row.issues,
      };
    });
  });
}

export async function getEventRescans(viewer: Viewer, id: string): Promise<EventRescans> {
  requireRight(viewer, read('events'));
  const event = await findEvent(viewer, id);
  const { items } = await listRescans(viewer, { event_id: id, page: 1, limit: 1 });
  const { days = null, due_at = null } =
    (await viewer.sql
      .selectFrom('follow_ups')
      .select(['days', 'due_at'])
      .where('event_id', '=', id)
      .executeTakeFirst()) ?? {};
  return {
    refusal: (await readRefusals(viewer, [event]))(event),
    latest: items[0] ?? null,
    follow_up: { status: event.follow_up, days, next_at: toOptionalInstant(due_at) },
  };
}
