import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';

const HOST = '127.0.0.1';
/** The browser keeps a library per address, so a port that is taken is an error, not a reason to move. */
export const USUAL_PORT = '4173';

/** Serves the built app to this computer alone, with the models, by their addresses, from other folders if the package has none. */
export async function serve(
  dist: string,
  port = process.env.PORT || USUAL_PORT,
  modelFolders: Record<string, string | undefined> = {},
): Promise<void> {
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Error(`The port must be a number up to 65535, not "${port}".`);
  if (!existsSync(join(dist, 'index.html')))
    throw new Error('The app is not built. In a checkout, run "npm run build" first.');
  const app = sirv(dist, { dev: true });
  const models = Object.entries(modelFolders).flatMap(([address, folder]) =>
    folder ? { address, files: sirv(folder, { dev: true }) } : [],
  );
  const server = createServer((request, response) => {
    const model = models.find(({ address }) => request.url?.startsWith(`${address}/`));
    if (!model) return app(request, response);
    request.url = request.url?.slice(model.address.length);
    // The folder of subjects must not hide the people's in the app's own.
    model.files(request, response, () =>
      app(Object.assign(request, { url: model.address + request.url }), response),
    );
  });
  await once(server.listen(Number(port), HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. If Huetrail is running already, it is at http://${HOST}:${port}/. Otherwise choose another port with --port.`
        : `Huetrail could not listen on port ${port}: ${error.message}`,
    );
  });
  console.log(`Huetrail is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
}
