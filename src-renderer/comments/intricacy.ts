const MOST_MARKS = 1500;
const MOST_CELLS = 5000;
const DEEPLY_NESTED = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){21}/m;

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** Whether Markdown would take the parser seconds, and so freeze the window of all who open it. */
export function isTooIntricate(source: string): boolean {
  const lines = source.split(/\r\n?|\n/);
  const widest = Math.max(...lines.map((line) => countOf(/\|/g, line)));
  return (
    lines.length + countOf(/[*_~[\]>]|(?:[-+]|\d[.)])[ \t]/g, source) > MOST_MARKS ||
    lines.length * widest > MOST_CELLS ||
    DEEPLY_NESTED.test(source)
  );
}
