import { START_PATH, type Start } from '../site/gallery-format.ts';

export async function fetched(path: string, cache?: RequestCache): Promise<Response> {
  const response = await fetch(path, { cache }).catch(() => undefined);
  if (!response?.ok) throw new Error('The gallery could not be loaded. Check your connection.');
  return response;
}

/** A picture keeps its address when a site is published again. The start and the index change under theirs. */
export const fetchedAfresh = (path: string): Promise<Response> => fetched(path, 'no-cache');

export const loadStart = async (): Promise<Start> => (await fetchedAfresh(START_PATH)).json();
