import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv, { type Options } from "sirv";

/** A plain static host on loopback, with no rewrites and no headers of ours. Port 0 is any free one. */
export async function host(folder: string, port = 0, setHeaders?: Options["setHeaders"]) {
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    stop: () => server.close().closeAllConnections(),
  };
}
