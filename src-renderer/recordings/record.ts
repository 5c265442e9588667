import { record } from '@rrweb/record';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { RECORDING_LIMITS } from '../../src-shared/recordings/calls.ts';
import { MINUTE, pause, SECOND, systemClock } from '../../src-shared/time/clock.ts';
import { apiFor } from '../data/calls.ts';
import { scrub } from './scrub.ts';

const SEND_INTERVAL = 5 * SECOND;

/** Tokens, links and codes show in the settings, in dialogs and in toasts; drafts in text areas. */
const MASKED = '.settings, .bp6-portal, .bp6-overlay, textarea, code, pre, [data-private]';
/** Any picture may be a QR code. */
const LEFT_OUT = 'img, canvas, iframe, svg:not([data-icon])';

type Report = (failure: string | null) => void;

/** Records this window for one organisation until the signal aborts, and not an instant longer. */
export async function recordWindow(
  orgId: string,
  signal: AbortSignal,
  report: Report,
): Promise<void> {
  while (!signal.aborted) {
    try {
      await fillRecording(orgId, signal, report);
    } catch (error) {
      // With a part missing the rest could not be replayed, so the next try is a new recording.
      report(messageOf(error));
      await pause(systemClock, MINUTE, signal);
    }
  }
}

async function fillRecording(orgId: string, signal: AbortSignal, report: Report): Promise<void> {
  const api = apiFor(orgId);
  const params = await api('startRecording', {});
  if (signal.aborted) return;
  report(null);
  const waiting: string[] = [];
  const stop = capture(signal, (event) => waiting.push(event));
  let [position, bytes] = [0, 0];
  try {
    for (let isLast = false; !isLast;) {
      await pause(systemClock, SEND_INTERVAL, signal);
      isLast =
        signal.aborted ||
        Math.max(position / RECORDING_LIMITS.parts, bytes / RECORDING_LIMITS.recordingBytes) > 0.8;
      if (isLast) stop();
      for (const events of inParts(waiting.splice(0))) {
        await api('appendToRecording', { params, body: { position, events } });
        position += 1;
        bytes += bytesOf(events);
      }
    }
  } finally {
    stop();
  }
}

/** rrweb has one recorder for the page, so stopping a second time would stop the next one. */
function capture(signal: AbortSignal, keep: (event: string) => void): () => void {
  let isOn = true;
  const stopRecorder = record({
    emit(event) {
      const safe = isOn && scrub(event);
      if (safe) keep(JSON.stringify(safe));
    },
    maskAllInputs: true,
    maskTextSelector: MASKED,
    blockSelector: LEFT_OUT,
    inlineStylesheet: false,
    slimDOMOptions: 'all',
    sampling: { mousemove: 100, scroll: 150, input: 'last' },
  });
  function stop(): void {
    if (!isOn) return;
    isOn = false;
    signal.removeEventListener('abort', stop);
    stopRecorder?.();
  }
  signal.addEventListener('abort', stop);
  return stop;
}

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

function inParts(events: string[]): string[] {
  if (events.length === 0) return [];
  const whole = `[${events.join()}]`;
  if (events.length === 1 || bytesOf(whole) <= RECORDING_LIMITS.partBytes) return [whole];
  const half = events.length >> 1;
  return [...inParts(events.slice(0, half)), ...inParts(events.slice(half))];
}
