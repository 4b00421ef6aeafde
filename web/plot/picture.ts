const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
  "font-size",
  "font-family",
  "font-style",
];

/** The plots under `root` as one SVG file that needs no style sheet, laid out as they are on the page. */
export function pictureOf(root: ShadowRoot): string {
  const create = (tag: string, attributes: Record<string, unknown>) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    return element;
  };
  const plots = [...root.querySelectorAll(".plot > svg")];
  const origin = root.host.getBoundingClientRect();
  const top = plots[0]?.getBoundingClientRect().top ?? 0;
  const picture = create("svg", {
    width: origin.width,
    height: (plots.at(-1)?.getBoundingClientRect().bottom ?? 0) - top,
  });
  picture.append(
    create("rect", {
      width: "100%",
      height: "100%",
      fill: getComputedStyle(root.querySelector("select, input") ?? root.host).backgroundColor,
    }),
  );

  for (const plot of plots) {
    const box = plot.getBoundingClientRect();
    const copy = plot.cloneNode(true) as Element;
    const originals = plot.querySelectorAll("path, rect, text");
    copy.querySelectorAll("path, rect, text").forEach((shape, index) => {
      const style = getComputedStyle(originals[index] as Element);
      for (const name of PAINT) shape.setAttribute(name, style.getPropertyValue(name));
    });
    copy.setAttribute("height", String(box.height));
    picture
      .appendChild(create("g", { transform: `translate(${box.left - origin.left} ${box.top - top})` }))
      .append(copy);
  }
  return new XMLSerializer().serializeToString(picture);
}
