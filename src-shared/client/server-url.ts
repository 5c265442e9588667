import { invalidField } from '../contract/problem.ts';

export const isLoopbackName = (hostname: string): boolean =>
  /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/.test(hostname);

/** The origin of a typed server address. Passwords never cross a network in the clear. */
export function serverOrigin(address: string): string {
  const typed = address.trim();
  let url: URL;
  try {
    url = new URL(typed.includes('://') ? typed : `https://${typed}`);
  } catch {
    throw invalidField('url', 'Enter an address such as https://picket.example');
  }
  if (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopbackName(url.hostname))) {
    return url.origin;
  }
  throw invalidField('url', 'A server on another machine must be reached by https://');
}
