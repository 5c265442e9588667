/**
 * Fields are compared without regard to case. SQL can be trusted to lower only ASCII, so case here
 * means the plain pairs, such as Ü and ü, which SQL can also be told to replace one by one.
 */
function lowerLetter(letter: string): string {
  const lower = letter.toLowerCase();
  return lower.toUpperCase() === letter && lower.length === letter.length ? lower : letter;
}

export const lowerCase = (text: string): string =>
  /\P{ASCII}/u.test(text) ? text.replace(/[^]/gu, lowerLetter) : text.toLowerCase();

/** The pairs beyond ASCII that matter when comparing with these lowered texts. */
export function casePairsIn(texts: string[]): [upper: string, lower: string][] {
  return [...new Set(texts.join('').match(/\P{ASCII}/gu))]
    .map((lower): [string, string] => [lower.toUpperCase(), lower])
    .filter(([upper, lower]) => upper !== lower && lowerLetter(upper) === lower);
}
