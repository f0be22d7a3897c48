// Libraries as earlier releases stored them. They are never made again.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

export function fixture(name) {
  const bytes = readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  return name.endsWith('.gz') ? gunzipSync(bytes) : bytes;
}

/**
 * Lays a dumped database out with none of today's code, and resolves to its open connection. It needs
 * nothing from this module, so that a browser can run it too. There, each handle becomes a real one.
 */
export async function layOut({ name, version, dump }) {
  const root = await globalThis.navigator?.storage?.getDirectory();
  const handles = new Map();
  for (const [, folder] of dump.matchAll(/"handle":"(.*?)"/g))
    handles.set(folder, (await root?.getDirectoryHandle(folder, { create: true })) ?? { name: folder });
  const stores = JSON.parse(dump, (_, value) => {
    if (value?.handle) return handles.get(value.handle);
    return value?.base64 === undefined
      ? value
      : Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
  });
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [storeName, { keyPath, indexes, records }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(storeName, { keyPath });
      for (const index of indexes) store.createIndex(...index);
      for (const [key, value] of records) store.put(value, keyPath ? undefined : key);
    }
  };
  return new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
}
