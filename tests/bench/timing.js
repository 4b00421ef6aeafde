export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds for each call of `work`, over a burst that is long enough for the browser's coarse clock. */
async function burst(work, milliseconds) {
  const start = performance.now();
  let calls = 0;
  do {
    const pending = work();
    if (pending instanceof Promise) await pending;
    calls++;
  } while (performance.now() - start < milliseconds);
  return (performance.now() - start) / calls;
}

/** The median time of each rival. They take turns, after a warm-up, so that a slow spell hits them all. */
export async function medianTimes(rivals, { rounds = 9, milliseconds = 100 } = {}) {
  const times = Object.fromEntries(Object.keys(rivals).map((name) => [name, []]));
  for (let round = -2; round < rounds; round++) {
    for (const [name, work] of Object.entries(rivals)) {
      const time = await burst(work, milliseconds);
      if (round >= 0) times[name].push(time);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, samples]) => [name, median(samples)]));
}

export const rounded = (value) => Number(value.toPrecision(3));
