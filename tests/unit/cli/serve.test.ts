import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { createServer } from "node:http";
import { sendingFilesOf } from "@/lib/cli/site";

const site = mkdtempSync(join(tmpdir(), "whyask-"));
writeFileSync(join(site, "index.html"), "the whole page");
const server = createServer(sendingFilesOf(site)).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => {
  server.close();
  rmSync(site, { recursive: true });
});

function send(start: string, header = "Accept: */*") {
  const socket = connect((server.address() as AddressInfo).port, "127.0.0.1");
  socket.write(`${start} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n${header}\r\n\r\n`);
  return text(socket);
}

test.each(["bytes=5-1", "bytes=-5", "bytes=0--1", "bytes=0-99999999999999999999", "bytes=1-2,4-5", "x"])(
  "a request for the range %s gets the whole page",
  async (range) => {
    expect(await send("GET /", `Range: ${range}`)).toMatch(/^HTTP\/1.1 200 .*\r\n\r\nthe whole page$/s);
  },
);

test.each([
  ["GET /%", 404],
  ["GET /%00", 404],
  ["GET /index.html/x", 404],
  [`GET /${"a".repeat(300)}`, 404],
  ["GET /../outside", 404],
  ["GET / /", 400],
  ["POST /", 405],
])("malformed request %# gets its error", async (start, status) => {
  expect(await send(start)).toContain(`HTTP/1.1 ${status} `);
});
