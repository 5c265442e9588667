import { DateTime } from 'luxon';
import type { DeliveryState } from '../../src-shared/alerts/delivery.ts';
import { hasCode, Refusal } from '../../src-shared/contract/problem.ts';
import { DAY, SECOND } from '../../src-shared/time/clock.ts';
import { MailFailure } from '../operations/mail/smtp.ts';

type Outlook = Extract<DeliveryState, 'retrying' | 'held' | 'failed' | 'skipped'>;

/** Why a message did not go, and what should become of it. */
export class Undelivered extends Error {
  readonly outlook: Outlook;
  /** Until when the service has asked to be left alone. */
  readonly notBefore: number;

  constructor(outlook: Outlook, reason: string, notBefore = 0) {
    super(reason);
    this.outlook = outlook;
    this.notBefore = notBefore;
  }
}

/** The service has answered that it did not do what was asked. */
export class Declined extends Undelivered {}

/** Null for a bug. */
export function asUndelivered(error: unknown): Undelivered | null {
  if (error instanceof Undelivered) return error;
  if (!(error instanceof Refusal)) return null;
  const { message } = error;
  const cause = error instanceof MailFailure ? error.cause : error;
  // These wait for a setting: a mail server, a way out, or a secret that can be read.
  if (hasCode(cause, 'mail_not_configured', 'outbound_refused', 'wrong_state'))
    return new Undelivered('held', message);
  const isFinal = error instanceof MailFailure ? error.isFinal : hasCode(cause, 'too_large');
  return new Undelivered(isFinal ? 'failed' : 'retrying', message);
}

const LONGEST_RETRY_AFTER = 7 * DAY;

/** The time that a `Retry-After` names, in seconds or as a date. It is 0 if that makes no sense. */
export function readRetryAfter(header: string | string[] | undefined, now: number): number {
  const value = [header].flat()[0]?.trim() ?? '';
  const time = /^\d+(\.\d+)?$/.test(value)
    ? now + Math.ceil(Number(value)) * SECOND
    : DateTime.fromHTTP(value).toMillis();
  return Number.isNaN(time) ? 0 : Math.min(time, now + LONGEST_RETRY_AFTER);
}
