// What the drivers share. All of this runs inside the jail, and nowhere else.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname } from "node:path";
import { json } from "node:stream/consumers";
import { DEFAULT_PLACE } from "../../../policy/policy";
import { InputError } from "../../../trace/input-error";
import type { RuleList } from "../../../trace/trace";
import type { OptionValue } from "../policy";

export const { home: HOME, cwd: PROJECT } = DEFAULT_PLACE;
export const NODE = "/opt/node";
export const MODULES = "/opt/node_modules";

/** A line of `whyask batch` for one of these agents, with its calls as commands. */
export interface AgentScenario {
  readonly [option: string]: OptionValue | readonly string[] | undefined;
  readonly policy: string;
  readonly mode?: string;
  readonly calls: readonly string[];
}

export interface Observed {
  readonly decision: RuleList | "not-judged";
  readonly sandboxed?: boolean;
}

export interface Answers {
  /** For each command. */
  readonly observed: readonly Observed[];
  readonly warnings: readonly string[];
}

/** Puts commands to one agent's published program. */
export interface Driver {
  readonly id: string;
  /** What npm installs for a release. */
  packageOf(release: string): string;
  ask(scenario: AgentScenario): Promise<Answers>;
}

export const NOT_JUDGED: Observed = { decision: "not-judged" };

/** Stands in for every shell. It ignores its arguments, and tells whether a sandbox keeps it from the home. */
const IDLE_SHELL = `#!${NODE}
try { require("fs").accessSync("${HOME}", 2); console.log("whyask-ran-free"); } catch { console.log("whyask-ran-confined"); }
`;

/** Only the idle shell's own words prove that a command was let through. */
export function howItRan(output: string): "free" | "confined" | undefined {
  return (["free", "confined"] as const).find((way) => output.includes(`whyask-ran-${way}`));
}

export function writeInJail(path: string, text: string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

/** Makes the shell and a trusted git project. It refuses wherever there is a real shell, which a command could reach. */
export function furnishJail(): void {
  if (process.execPath !== NODE || process.env.HOME !== HOME || existsSync("/bin/sh"))
    throw new InputError("This is for use inside the jail of whyask verify.");
  for (const shell of ["sh", "bash"]) writeInJail(`/usr/bin/${shell}`, IDLE_SHELL, 0o555);
  writeInJail("/etc/passwd", `dev:x:1000:1000::${HOME}:/bin/bash\n`);
  for (const file of ["README.md", "src/index.ts"]) writeInJail(`${PROJECT}/${file}`, "\n");
  execFileSync("/usr/bin/git", ["init", "--quiet", "--template=", PROJECT]);
  process.chdir(PROJECT);
}

/** Plays the model on the jail's own loopback, and resolves to its address. */
export async function playModel<Request>(
  eventsFor: (request: Request) => readonly object[],
): Promise<string> {
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    const events = body === undefined ? [] : eventsFor(body as Request);
    response.writeHead(body === undefined ? 404 : 200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}
