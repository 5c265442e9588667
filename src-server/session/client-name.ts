import type { FastifyRequest } from 'fastify';

// Each browser also claims to be those after it. The desktop app's requests come from Node.
const PROGRAMS: [RegExp, string][] = [
  [/^(node|undici)$/, 'Desktop app or script'],
  [/Edg\//, 'Edge'],
  [/Firefox\//, 'Firefox'],
  [/Chrome\//, 'Chrome'],
  [/Safari\//, 'Safari'],
];
const SYSTEMS = ['Android', 'iPhone', 'iPad', 'Windows', 'Mac', 'Linux'];

/** Enough for someone to tell their sessions apart. */
export function clientNameOf({ headers, ip }: FastifyRequest): string {
  const agent = headers['user-agent'] ?? '';
  const program = PROGRAMS.find(([pattern]) => pattern.test(agent))?.[1] ?? 'Another program';
  const system = SYSTEMS.find((name) => agent.includes(name));
  return `${program}${system ? ` on ${system}` : ''}, from ${ip}`;
}
