/** Hands the learner a file to save. */
export function download(name: string, type: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], { type })),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const MEGABYTES = { network: 64, points: 2, progress: 20 };

/** Refuses a file before it is read. */
export function requireSize(file: Blob, kind: keyof typeof MEGABYTES): void {
  if (file.size > MEGABYTES[kind] * 1e6) throw new Error(`This file is too large: the limit is ${MEGABYTES[kind]} MB.`);
}

/** Unlike `Blob.text`, a FileReader honours a byte-order mark, so it also opens what Excel and PowerShell save. */
export function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
