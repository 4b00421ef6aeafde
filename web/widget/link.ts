/** What links and stored progress call an element: its id or, failing that, its place among its kind. */
export const nameOf = (element: Element): string =>
  element.id || `${element.localName}-${[...document.querySelectorAll(element.localName)].indexOf(element) + 1}`;

/** A copied link ends in #crease:NAME:STATE, where STATE is the figure's state as JSON. */
const linkPrefix = (figure: Element): string => `#crease:${encodeURIComponent(nameOf(figure))}:`;

export const isLinkedTo = (figure: Element): boolean =>
  location.hash.startsWith("#crease:") && location.hash.startsWith(linkPrefix(figure));

export function linkTo(figure: Element, state: object): string {
  // Mail and chat programs end a link at a bracket or a star.
  const text = encodeURIComponent(JSON.stringify(state)).replace(
    /[()*!'~]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return location.href.replace(/#.*/s, "") + linkPrefix(figure) + text;
}

/** The state in the page's address, or null if it is damaged. */
export function linkedState(figure: Element): unknown {
  try {
    return JSON.parse(decodeURIComponent(location.hash.slice(linkPrefix(figure).length)));
  } catch {
    return null;
  }
}
