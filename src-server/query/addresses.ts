/** Addresses are kept as their family and their bytes in hexadecimal, so a network is a prefix. */
import ipaddr from 'ipaddr.js';

const hexOf = (bytes: number[]): string => Buffer.from(bytes).toString('hex');
const keyOf = (bytes: number[]): string => `${bytes.length === 4 ? 4 : 6}${hexOf(bytes)}`;

/** The keys of those hosts that are addresses. Each host is in its stored spelling. */
export const addressKeys = (hosts: (string | null)[]): string[] =>
  hosts.flatMap((host) =>
    host && /:|^[\d.]+$/.test(host) && ipaddr.isValid(host)
      ? keyOf(ipaddr.parse(host).toByteArray())
      : [],
  );

/** For the `addresses` column: each key has a space before it. */
export const storedAddresses = (hosts: (string | null)[]): string =>
  addressKeys(hosts)
    .map((key) => ` ${key}`)
    .join('');

/** A network that ends inside a hexadecimal digit is up to eight prefixes. */
export function prefixesOf(network: string): string[] {
  const [address = '', length] = network.split('/');
  const bytes = ipaddr.parse(address).toByteArray();
  const bits = length ? Number(length) : bytes.length * 8;
  const key = keyOf(bytes);
  const whole = key.slice(0, 1 + Math.floor(bits / 4));
  if (bits % 4 === 0) return [whole];
  const choices = 2 ** (4 - (bits % 4));
  const first = Number.parseInt(key.charAt(whole.length), 16) & -choices;
  return Array.from({ length: choices }, (_, step) => whole + (first + step).toString(16));
}
