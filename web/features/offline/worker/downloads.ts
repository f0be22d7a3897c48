import type { Demand, Supply } from '../../../jobs/service-worker-messages.ts';

const waiting = new Map<string, Response>();

/** RFC 8187, which also wants these few escaped. */
const encodedName = (name: string): string =>
  encodeURIComponent(name.toWellFormed()).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** Bytes are asked of the page only as fast as the browser writes them. */
export function prepareDownload(address: string, name: string, page: MessagePort): void {
  const demand = (what: Demand) => page.postMessage(what);
  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        page.onmessage = ({ data }: MessageEvent<Supply>) => {
          if (data === 'end') controller.close();
          else if (data === 'failure') controller.error(new Error('The page could not finish the file.'));
          else controller.enqueue(data);
        };
      },
      pull: () => demand('more'),
      cancel: () => demand('cancel'),
    },
    { highWaterMark: 0 },
  );
  const headers = {
    'Content-Type': 'application/octet-stream',
    'Content-Disposition': `attachment; filename*=UTF-8''${encodedName(name)}`,
  };
  waiting.set(address, new Response(body, { headers }));
  demand('ready');
}

export function takeDownload(address: string): Response | undefined {
  const response = waiting.get(address);
  waiting.delete(address);
  return response;
}
