/** Takedowns and purchases each cost a credit, from one of the primary organisation's contracts. */
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import { type Product, PRODUCT_NAMES } from '../../src-shared/provider/contracts.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { findPlaced } from '../organisations/terms.ts';
import type { Command } from '../storage/command.ts';
import type { Row } from '../storage/rows.ts';
import { readWorkspace } from '../workspace/settings.ts';

type Place = Pick<Command, 'sql' | 'orgId' | 'now'>;
type Contract = Row<'contracts'>;

const CREDIT_NAMES = { takedowns: 'takedown', purchases: 'purchase' };

export const remainingOf = ({ quota, used }: Contract): number | null =>
  quota === null ? null : Math.max(quota - used, 0);

/** The organisation that runs the server, and the sample, for which nobody is to be asked. */
const providesForItself = async (
  sql: Command['sql'],
  { id, is_sample }: Pick<Row<'organisations'>, 'id' | 'is_sample'>,
): Promise<boolean> => is_sample === 1 || id === (await readWorkspace(sql)).home_org_id;

/** `running` has the first to end first. `isFree` is for the provider, who does not sell to itself. */
async function readContracts(
  { sql, orgId, now }: Place,
  product: Product,
): Promise<{ running: Contract[]; hasEnded: boolean; isFree: boolean }> {
  const primary = (await findPlaced(sql, orgId))?.primary;
  if (!primary) throw notFound('Organisation');
  const today = dateIn(primary.time_zone, now);
  const begun = await sql
    .selectFrom('contracts')
    .selectAll()
    .where((it) => it.and({ org_id: primary.id, product }))
    .where('start_date', '<=', today)
    .orderBy('end_date')
    .orderBy('id')
    .execute();
  const running = begun.filter(({ end_date }) => end_date >= today);
  const isFree = running.length === 0 && (await providesForItself(sql, primary));
  return { running, isFree, hasEnded: begun.length > 0 };
}

/** Null is unlimited. */
export async function creditsLeft(place: Place, product: Product): Promise<number | null> {
  const { running, isFree } = await readContracts(place, product);
  const left = running.map(remainingOf);
  if (isFree || left.includes(null)) return null;
  return left.reduce<number>((sum, credits) => sum + (credits ?? 0), 0);
}

/** Gives the contract that it came from, or null if it was free. */
export async function spendCredit(
  command: Command,
  product: keyof typeof CREDIT_NAMES,
): Promise<string | null> {
  const { running, isFree, hasEnded } = await readContracts(command, product);
  if (isFree) return null;
  for (const { id } of running) {
    // Subgroups' commands do not take turns, so the statement itself is the test.
    const spent = await command.sql
      .updateTable('contracts')
      .set((it) => ({ used: it('used', '+', 1) }))
      .where('id', '=', id)
      .where((it) => it('quota', 'is', null).or('used', '<', it.ref('quota')))
      .returning('org_id')
      .executeTakeFirst();
    if (!spent) continue;
    command.announce('organisation', null, spent.org_id);
    return id;
  }
  const lacking = `${PRODUCT_NAMES[product]}: ${hasEnded ? 'subscription expired' : 'not purchased'}`;
  const cause =
    running.length > 0 ? `Quota exceeded: ${CREDIT_NAMES[product]} limit reached` : lacking;
  throw refusal('quota_exceeded', `${cause}. Ask your provider.`);
}

export async function refundCredit(command: Command, contractId: string | null): Promise<void> {
  const refunded = await command.sql
    .updateTable('contracts')
    .set((it) => ({ used: it('used', '-', 1) }))
    .where('id', '=', contractId ?? '')
    .where('used', '>', 0)
    .returning('org_id')
    .executeTakeFirst();
  if (refunded) command.announce('organisation', null, refunded.org_id);
}
