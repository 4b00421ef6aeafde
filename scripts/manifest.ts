import { CATALOG } from "../web/catalog.ts";

const className = (tag: string): string => tag.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());

/** The custom-elements manifest, which editors read to complete tags and attributes. */
export function manifest(): object {
  const declarations = Object.entries(CATALOG).map(([tagName, { summary, attributes, events = [] }]) => ({
    kind: "class",
    customElement: true,
    name: className(tagName),
    tagName,
    summary,
    attributes: Object.entries(attributes).map(([name, [example, description]]) => ({
      name,
      description,
      ...(example && { default: example }),
    })),
    members: [
      { kind: "field", name: "ready", readonly: true, type: { text: "Promise<void>" } },
      { kind: "field", name: "state", type: { text: "object" } },
    ],
    events: ["crease-change", ...events].map((name) => ({ name, type: { text: "CustomEvent" } })),
  }));
  const exports = declarations.map(({ name, tagName }) => ({
    kind: "custom-element-definition",
    name: tagName,
    declaration: { name },
  }));
  return {
    schemaVersion: "2.1.0",
    modules: [{ kind: "javascript-module", path: "dist/elements.js", declarations, exports }],
  };
}
