/** The file at an element's `src`. */
export async function fetchFile(src: string): Promise<Blob> {
  const response = await fetch(src).catch(() => undefined);
  if (response?.ok) return response.blob();
  const reason = response
    ? `the server answered ${response.status}`
    : "check the address, and that its server allows this page";
  throw new Error(`${src.slice(0, 200)} could not be loaded: ${reason}.`);
}
