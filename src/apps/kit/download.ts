/** Has the browser save some text as a file. */
export function download(text: string, type: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The URL is revoked later, because the download has to start first.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
