/** The source of a pattern that matches what any of these does. */
export const anyOf = (...choices: (RegExp | string)[]): string =>
  `(?:${choices.map((it) => (typeof it === 'string' ? it : it.source)).join('|')})`;
