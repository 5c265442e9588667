import { PRODUCT_NAMES, RENEWAL_NOTICE_DAYS } from '../../src-shared/provider/contracts.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { queueMail } from '../operations/mail/outbox.ts';
import { runCommand } from '../storage/command.ts';
import { readJson, Texts } from '../storage/rows.ts';
import type { World } from '../world.ts';
import { stateOf } from './contracts.ts';
import { findSupport } from './support.ts';

/** Tells a contract's recipients once of each end date that it is given. */
export async function remindOfRenewals(world: World): Promise<void> {
  const sql = world.db.read;
  const now = world.clock.now();
  const ending = await sql
    .selectFrom('contracts')
    .innerJoin('organisations', 'organisations.id', 'contracts.org_id')
    .selectAll('contracts')
    .select(['name', 'time_zone'])
    .where('end_date', '>=', dateIn('UTC', now - DAY))
    .where('end_date', '<=', dateIn('UTC', now + (RENEWAL_NOTICE_DAYS + 1) * DAY))
    .where('renewal_recipients', '!=', '[]')
    .where('archived', '=', 0)
    .execute();
  const due = ending.filter(
    (it) =>
      it.reminded_for !== it.end_date && stateOf(it, dateIn(it.time_zone, now)) === 'renewal-due',
  );
  if (due.length === 0 || !(await world.mailer.isConfigured())) return;
  const support = await findSupport(sql);

  for (const { id, org_id, name, product, end_date, renewal_recipients } of due) {
    const subject = `The ${PRODUCT_NAMES[product]} contract of ${name} ends on ${end_date}`;
    const text = `${subject}.\n\nTo renew it, write to ${support?.email ?? 'your provider'}.`;
    await runCommand(world, { orgId: org_id, userId: null }, async (command) => {
      const { numUpdatedRows } = await command.sql
        .updateTable('contracts')
        .set({ reminded_for: end_date })
        .where('id', '=', id)
        .where((it) => it('reminded_for', 'is', null).or('reminded_for', '!=', end_date))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return;
      for (const to of readJson(Texts, renewal_recipients)) {
        await queueMail(world, command, { to, subject, text });
      }
    });
  }
}
