import assert from "node:assert/strict";
import { test } from "node:test";
import { spansToHtml } from "../../web/text/spans.ts";

test("prompts keep prices and tags as text", () => {
  const html = (text) => spansToHtml(text, (tex) => `[${tex}]`);
  assert.equal(html("$5 or $10, and $x$ or \\(y\\)"), "$5 or $10, and [x] or [y]");
  assert.equal(html("2*3*4 is **big**, \\$x\\$"), "2*3*4 is <strong>big</strong>, $x$");
  assert.equal(html("<b onclick=1>`<i>`"), "&#60;b onclick=1&#62;<code>&#60;i&#62;</code>");
});

test("a formula keeps its punctuation on its line, and a displayed one needs no blank lines", () => {
  const html = (text) => spansToHtml(text, (tex) => `[${tex}]`);
  assert.equal(html("Is it ($x$)? Say."), 'Is it (<span class="unbroken">[x])?</span> Say.');
  assert.equal(html("Let\n\n$$x$$\n\nhold.\n\nWhy?"), "Let[x]hold.<br><br>Why?");
});

test("prompts hold tables and listings, whose contents stay text", () => {
  const html = (text) => spansToHtml(text, (tex) => `[${tex}]`);
  assert.equal(
    html("Rows:\r\n| $5 | $6 |\r\n|:--|--:|\r\n| $|x|$ | <i> |\r\n\r\nEnd"),
    "Rows:<table><tr><th>$5</th><th>$6</th></tr><tr><td>[|x|]</td><td>&#60;i&#62;</td></tr></table>End",
  );
  assert.equal(html("```html\n<i>\n\n  $x$\n```"), "<pre><code>&#60;i&#62;\n\n  $x$</code></pre>");
  assert.equal(html("a | b\n- c | d ![x](y.png)"), "a | b\n- c | d ![x](y.png)");
  assert.equal(html("$`a*b`$ $ \\alpha $ and 5 $ or 6 $"), "[a*b] [ \\alpha ] and 5 $ or 6 $");
});
