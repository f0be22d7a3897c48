/** What a page can ask of the service worker. Each request comes with a port for the answer. */
export type Request =
  /** Answered with whether this is the app's only tab, and so whether the new version takes over. */
  | { kind: 'update' }
  /** Answered with 'ready' once `address` can be visited, and then with `Demand`s. */
  | { kind: 'download'; address: string; name: string }
  /** The browser stops a service worker that gets no events, even in the middle of a download. */
  | { kind: 'stay awake' };

export type Demand = 'ready' | 'more' | 'cancel';

export type Supply = Uint8Array<ArrayBuffer> | 'end' | 'failure';
