/** Opens the browser's file picker. Rejects with an `AbortError` if the user cancels. */
export function pickFiles(
  options: Partial<Pick<HTMLInputElement, 'multiple' | 'webkitdirectory'>>,
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve, reject) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => reject(new DOMException('Nothing was picked.', 'AbortError'));
    input.click();
  });
}
