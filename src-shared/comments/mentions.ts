const escaped = (name: string): string => name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/**
 * Splits a text at each `@` and name, so that the odd parts are the names as typed. The longest
 * name wins, and the `@` of an e-mail address mentions nobody.
 */
export function splitAtMentions(text: string, names: string[]): string[] {
  if (names.length === 0) return [text];
  const longestFirst = names.toSorted((one, other) => other.length - one.length).map(escaped);
  const mention = `(?<![\\p{L}\\p{N}])@(${longestFirst.join('|')})(?![\\p{L}\\p{M}\\p{N}])`;
  return text.split(new RegExp(mention, 'iu'));
}

export function mentionedIn<Person extends { name: string }>(
  text: string,
  people: Person[],
): Person[] {
  const parts = splitAtMentions(
    text,
    people.map(({ name }) => name),
  );
  const typed = new Set(parts.filter((_, at) => at % 2 === 1).map((name) => name.toLowerCase()));
  return people.filter(({ name }) => typed.has(name.toLowerCase()));
}
