/** Hands the learner a file to save. */
export function download(name: string, type: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], { type })),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function requireSize(file: Blob, megabytes: number): void {
  if (file.size > megabytes * 1e6) throw new Error(`This file is too large: the limit is ${megabytes} MB.`);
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
