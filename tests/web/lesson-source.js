// What the tests of the bundled lessons share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "yaml";

/** A lesson's Markdown, the same on one line, and its checks. `says` asserts that the text holds some words. */
export function readLesson(file) {
  const source = readFileSync(file, "utf8");
  const text = source.replace(/\s+/g, " ");
  return {
    source,
    text,
    checks: [...source.matchAll(/^```\{check\}.*\n([\s\S]*?)^```$/gm)].map(([, yaml]) => parse(yaml)),
    says: (words) => assert.ok(text.includes(words), `the lesson should say “${words}”`),
  };
}

export const rounded = (value) => Number(value.toPrecision(9));

/** Each wrong option has feedback, and each named mistake gets its own. */
export function assertFeedback(engine, checks) {
  let mistakes = 0;
  for (const check of checks) {
    for (const { correct, feedback, text } of check.options ?? []) assert.ok(correct || feedback, text);
    for (let seed = 0; seed < (check.parameters ? 20 : 1); seed++) {
      for (const { answer, feedback } of engine.variant(check, seed).mistakes ?? []) {
        const { verdict, message } = engine.grade(check, answer, { seed });
        assert.deepEqual([verdict, message], ["incorrect", feedback], `${check.id}, seed ${seed}: ${answer}`);
        mistakes++;
      }
    }
  }
  assert.ok(mistakes > 0);
}
