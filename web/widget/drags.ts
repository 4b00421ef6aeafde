const REST_MS = 200;

/** Returns a test of whether a drag is moving over the element. Calls `atRest` when one pauses or ends. */
export function watchDrags(element: HTMLElement, atRest: () => void): () => boolean {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const rest = () => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    atRest();
  };
  const move = ({ buttons }: PointerEvent) => {
    if (!buttons) return;
    clearTimeout(timer);
    timer = setTimeout(rest, REST_MS);
  };
  element.addEventListener("pointermove", move, { capture: true });
  element.addEventListener("pointerup", rest);
  return () => timer !== undefined;
}
