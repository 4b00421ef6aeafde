import { type Card, createEmptyCard, fsrs, State } from "ts-fsrs";
import type { History, Rating } from "./records.ts";

/** Without fuzz, a history always gives the same schedule, in any tab and after any import. */
const scheduler = fsrs({ enable_fuzz: false });

/** ts-fsrs refuses a review that is earlier than the one before, as happens when a clock is put back. */
const reviewed = (card: Card, time: number, rating: Rating): Card =>
  scheduler.next(card, Math.max(time, card.last_review?.getTime() ?? 0), rating).card;

const cardOf = ({ added, reviews }: History): Card =>
  reviews.reduce<Card>((card, [time, rating]) => reviewed(card, time, rating), createEmptyCard(new Date(added)));

/** When a card may next be shown. One that is past its first steps is due from the start of its day. */
export function dueOf(history: History): number {
  const { due, state } = cardOf(history);
  if (state === State.New) return 0;
  return state === State.Review ? new Date(due).setHours(0, 0, 0, 0) : due.getTime();
}

/** The milliseconds until the card would be due again, after each rating. */
export function intervalsOf(history: History, now: number): number[] {
  const card = cardOf(history);
  return ([1, 2, 3, 4] as const).map((rating) => reviewed(card, now, rating).due.getTime() - now);
}
