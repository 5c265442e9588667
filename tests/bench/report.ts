/** The figures beside their targets, which are for a million events on two cores. */

function targetsOf({ large, small, memory_mb }) {
  const twiceSmall = (key) => small[key] && [2 * small[key].p95, `${small[key].p95} at a tenth`];
  const twiceBare = (key) =>
    large[key] && [2 * large[key].bare_p95 + 10, `${large[key].bare_p95} as bare SQL`];
  return [
    [
      'A default list page with its counts',
      large.default_page?.p95,
      25,
      twiceSmall('default_page'),
    ],
    ['One edit, saved', large.edit?.p95, 15, twiceSmall('edit')],
    ['Incidents by any sort, filter or search', large.incidents?.p95, 150, twiceBare('incidents')],
    ['Events by any sort, filter or search', large.events?.p95, 400, twiceBare('events')],
    ['One edit during an import', large.edit_in_import?.p95, 75],
    ['A bulk edit of 10,000, audited', large.bulk?.p95, 1500],
    ['Key press to the next incident painted', large.next_incident?.p95, 50],
    ['An edit visible in another window', large.other_window?.p95, 150],
    ["The server's peak memory, in MB", memory_mb, 350],
  ];
}

export const verdictsOn = (figures) =>
  targetsOf(figures).map(
    ([name, measured = null, target, [most = Infinity, beside = ''] = []]) => ({
      name,
      measured,
      target,
      beside,
      verdict:
        measured === null ? 'not run' : measured <= Math.min(target, most) ? 'met' : 'missed',
    }),
  );

export function printVerdicts({ events, verdicts }) {
  console.log(`At ${events.toLocaleString('en')} events; times are p95, in milliseconds`);
  for (const { name, measured, target, verdict, beside } of verdicts) {
    const figures = `${String(measured ?? '').padStart(8)} of ${String(target).padEnd(5)}`;
    console.log(`${name.padEnd(42)}${figures} ${verdict.padEnd(8)}${beside}`.trimEnd());
  }
}
