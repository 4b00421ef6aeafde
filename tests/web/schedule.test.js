import assert from "node:assert/strict";
import { test } from "node:test";
import { dueOf, intervalsOf } from "../../web/progress/schedule.ts";

test("the schedule is FSRS-6", () => {
  const history = { added: 0, reviews: [] };
  let now = 0;
  const days = [3, 3, 3, 3, 3, 3, 1, 1, 3, 3, 3, 3, 3].map((rating) => {
    const interval = intervalsOf(history, now)[rating - 1];
    history.reviews.push([now, rating]);
    now += interval;
    return Math.floor(interval / 864e5);
  });
  assert.deepEqual(days, [0, 2, 11, 46, 163, 498, 0, 0, 2, 4, 7, 12, 21]);
});

test("a day ends at the learner's midnight, in any time zone", (t) => {
  const { TZ = "UTC" } = process.env;
  t.after(() => Object.assign(process.env, { TZ }));
  // Evening, then morning: in Los Angeles both fall on one date of UTC, and in Auckland the first two do not.
  const [atGreenwich, ...elsewhere] = ["UTC", "America/Los_Angeles", "Pacific/Auckland"].map((zone) => {
    process.env.TZ = zone;
    const times = ["01T11:00", "01T20:00", "02T09:00"].map((time) => new Date(`2026-06-${time}`).getTime());
    const history = { added: times[0], reviews: times.map((time) => [time, 3]) };
    const again = { ...history, reviews: [...history.reviews, [times[2], 1]] };
    assert.equal(dueOf(again) - times[2], 10 * 60_000);
    return new Date(dueOf(history)).toLocaleString("en");
  });
  assert.deepEqual(elsewhere, [atGreenwich, atGreenwich]);
  assert.match(atGreenwich, /12:00:00.AM/);
});
