export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The times of some runs, one after another. The first few warm up, and are left out. */
export async function sample(runs, work, warmUp = 0) {
  const times = [];
  for (let run = 0; run < warmUp + runs; run += 1) times.push(await timed(() => work(run)));
  return times.slice(warmUp);
}

/** By nearest rank, to a tenth of a millisecond. */
export const percentile = (times, share) =>
  Math.round(
    10 * times.toSorted((one, other) => one - other)[Math.ceil(share * times.length) - 1],
  ) / 10;

export const summary = (times) => ({
  runs: times.length,
  p50: percentile(times, 0.5),
  p95: percentile(times, 0.95),
  max: percentile(times, 1),
});
