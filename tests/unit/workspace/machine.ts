import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import { scratchMachine } from "../../support/machine";
import { installWhyask } from "../../support/terminal";

const installed = await installWhyask();
afterAll(installed.remove);

const site = join(dirname(installed.program), "site");
mkdirSync(site);
writeFileSync(join(site, "index.html"), "<h1>whyask</h1>");
installed.serveSite(site);

export function machineForTest() {
  const machine = scratchMachine(installed.program);
  onTestFinished(machine.remove);
  return machine;
}
