import assert from "node:assert/strict";
import { test } from "node:test";
import { ankiText } from "../../web/progress/anki.ts";

test("an Anki note is one line of three fields, whatever it holds", () => {
  const text = ankiText([{ id: "l/a", front: '# "Why"\tis $a<b$ true?', back: "One.\n\nSo $$x$$ <script> [sound:a]" }]);
  assert.deepEqual(text.split("\n"), [
    "#separator:Tab",
    "#html:true",
    "#notetype:Basic",
    "#guid column:1",
    "crease:l%2Fa\t# &#34;Why&#34; is \\(a&#60;b\\) true?\tOne.<br><br>So \\[x\\] &#60;script&#62; &#91;sound:a]",
    "",
  ]);
});

test("an Anki note keeps a listing's lines on its one line, and describes an image", () => {
  const note = ankiText([{ id: "a", front: "```\nif x:\n    y\n\tz\n```", back: "![A <dot>](dot.png)" }]);
  assert.deepEqual(note.trim().split("\n").at(-1).split("\t").slice(1), [
    "<pre><code>if x:<br>    y<br>&#9;z</code></pre>",
    "(Image: A &#60;dot&#62;)",
  ]);
});
