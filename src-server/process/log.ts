import { destination, levels, type Logger, pino, stdTimeFunctions } from 'pino';
import { refusal } from '../../src-shared/contract/problem.ts';

const MOST_UNREAD_BYTES = 8 * 1024 * 1024;

/** JSON lines on standard error, at the level that `PICKET_LOG_LEVEL` names. */
export function openLog(thread: 'requests' | 'jobs'): Logger {
  const level = process.env.PICKET_LOG_LEVEL || 'warn';
  const known = [...Object.keys(levels.values), 'silent'];
  if (!known.includes(level)) {
    throw refusal('invalid', `PICKET_LOG_LEVEL must be one of ${known.join(', ')}.`);
  }
  // With a line for each request, a reader that stalls must cost lines and not stop the server.
  const isBusy = thread === 'requests' && ['trace', 'debug', 'info'].includes(level);
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // A URL can hold a one-time token, and PostgreSQL's detail quotes the row that it refused.
      redact: { paths: ['req', 'res', 'err.detail', 'err.where'], remove: true },
    },
    destination({ dest: 2, sync: !isBusy, maxLength: isBusy ? MOST_UNREAD_BYTES : 0 }),
  );
}
