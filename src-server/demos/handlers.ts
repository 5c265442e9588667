import { READ_ONLY_MESSAGES } from '../../src-shared/access/rights.ts';
import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import type { demoCalls, NewDemoRequest } from '../../src-shared/demos/calls.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Handlers } from '../http/handler.ts';
import { linkTo } from '../http/links.ts';
import { queueMail } from '../operations/mail/outbox.ts';
import { findSupport } from '../provider/support.ts';
import type { UserCommand } from '../storage/command.ts';
import { countOf, readPage } from '../storage/queries.ts';
import { newId, readJson, Texts } from '../storage/rows.ts';

/** Each sends a mail to the provider. */
const MOST_UNANSWERED = 25;

async function attendeesOf(
  { sql, orgId }: UserCommand,
  request: NewDemoRequest,
): Promise<string[]> {
  const members = await sql
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .select('email')
    .where('org_id', '=', orgId)
    .where('user_id', 'in', ['', ...request.uuids])
    .execute();
  if (members.length < request.uuids.length) throw notFound('Member');
  return [...new Set([...members.map(({ email }) => email), ...request.other_emails])];
}

export const demoHandlers: Handlers<typeof demoCalls> = {
  async requestDemo(context, { body }) {
    const { access, actor, world } = context;
    const { org_id = access.org_id, uid = actor.user.id, menu_key = null, comment } = body;
    if (org_id !== access.org_id)
      throw invalidField('org_id', 'The path names another organisation.');
    if (uid !== actor.user.id) throw invalidField('uid', 'A request is made in your own name.');
    // An expired organisation has every reason to ask. An auditor or a script has none.
    if (access.role.name === 'audit') throw refusal('read_only', READ_ONLY_MESSAGES.auditor);
    if (actor.principal.scopeRights)
      throw refusal('forbidden', 'An API token cannot ask for a demo.');
    const canMail = await world.mailer.isConfigured();

    return context.command(async (command) => {
      const { sql, now } = command;
      const waiting = sql
        .selectFrom('demo_requests')
        .where((it) => it.and({ org_id, status: 'new' }));
      if ((await countOf(waiting)) >= MOST_UNANSWERED) {
        throw refusal(
          'wrong_state',
          `${MOST_UNANSWERED} requests are already waiting for an answer.`,
        );
      }
      const attendees = await attendeesOf(command, body);
      const request = { id: newId(), org_id, menu_key, comment, requested_by: actor.user.email };
      await sql
        .insertInto('demo_requests')
        .values({
          ...request,
          attendees: JSON.stringify(attendees),
          status: 'new',
          created_at: now,
        })
        .execute();
      const topic = menu_key ? MODULE_NAMES[menu_key] : 'Picket';
      const details = { subject: `Demo of ${topic}` };
      await recordActivity(command, { subject: ['demo', request.id], action: 'created', details });
      command.announce('organisation', null);

      const support = canMail && (await findSupport(sql));
      if (support) {
        const subject = `${access.organization.name} asks for a demo of ${topic}`;
        const people = [request.requested_by, ...attendees].join(', ');
        const text = [
          `${subject}.`,
          `To attend: ${people}`,
          comment,
          linkTo(context, '/provider/demo-requests'),
        ];
        await queueMail(world, command, {
          to: support.email,
          subject,
          text: text.filter(Boolean).join('\n\n'),
        });
      }
      return { id: request.id };
    });
  },

  listDemoRequests({ sql }, { query }) {
    const all = sql
      .selectFrom('demo_requests')
      .innerJoin('organisations', 'organisations.id', 'demo_requests.org_id')
      .selectAll('demo_requests')
      .select('name as org_name')
      .orderBy('demo_requests.id', 'desc');
    const wanted = query.status ? all.where('demo_requests.status', '=', query.status) : all;
    return readPage(wanted, query, (rows) =>
      rows.map((row) => ({
        ...row,
        attendees: readJson(Texts, row.attendees),
        created_at: toInstant(row.created_at),
      })),
    );
  },

  setDemoStatus: (context, { params: { id }, body: { status } }) =>
    context.command(async (command) => {
      const { requested_by } = await command.sql
        .updateTable('demo_requests')
        .set({ status })
        .where('id', '=', id)
        .returning('requested_by')
        .executeTakeFirstOrThrow(() => notFound('Demo request'));
      const details = { subject: `Demo for ${requested_by}`, field: 'status', new: status };
      await recordActivity(command, { subject: ['demo', id], action: 'changed', details });
      command.announce('organisation', null);
      return { id };
    }),
};
