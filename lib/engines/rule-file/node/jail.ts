import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json, text } from "node:stream/consumers";
import { InputError } from "../../../trace/input-error";
import { bare, bundleFolder, jailOptions } from "../../jail/node/bubblewrap";
import { cacheFolder, installPackage, RELEASE_NUMBER } from "../../jail/node/packages";
import { furnishJail, HOME, MODULES, NODE, type AgentScenario, type Answers, type Driver } from "./driver";

/** The flag with which `whyask verify` starts itself inside the jail. */
export const IN_JAIL = "--in-jail";

/** Asks a published release about each scenario. `say` hears of a download first. */
export async function askInJail(
  driver: Driver,
  release: string,
  scenarios: readonly AgentScenario[],
  say: (message: string) => void,
): Promise<Answers[]> {
  if (!RELEASE_NUMBER.test(release)) throw new InputError(`"${release}" is not a release. Give its number.`);
  const folder = join(cacheFolder(), "agents", `${driver.id}-${release}`);
  const spec = driver.packageOf(release);
  installPackage(folder, spec, say, spec, ["--omit=optional"]);
  const options = [
    ...jailOptions({
      [NODE]: realpathSync(process.execPath),
      [MODULES]: join(folder, "node_modules"),
      "/opt/whyask": bundleFolder(),
    }),
    // These agents start what they allow, so the jail has no program but git, and no shell.
    ...["/usr/bin", "/usr/sbin", "/usr/local"].flatMap((programs) => ["--tmpfs", programs]),
    ...["--ro-bind", "/usr/bin/git", "/usr/bin/git"],
    ...Object.entries({ HOME, PATH: "/usr/bin", SHELL: "/bin/bash" }).flatMap((pair) => [
      "--setenv",
      ...pair,
    ]),
  ];
  const jail = spawn(
    "bwrap",
    [...options, NODE, "/opt/whyask/whyask.js", "verify", IN_JAIL, driver.id],
    bare(),
  );
  const complaint = text(jail.stderr);
  // A driver that has failed reads no more, and says why.
  jail.stdin.on("error", () => {}).end(JSON.stringify(scenarios));
  const answers: Answers[] = [];
  for await (const line of createInterface({ input: jail.stdout })) answers.push(JSON.parse(line) as Answers);
  if (answers.length < scenarios.length)
    throw new InputError(`${spec} could not be asked. ${(await complaint).trim().slice(-500)}`);
  return answers;
}

/** The other side of `askInJail`. Its exit ends the jail, and every program in it. */
export async function answerInJail(driver: Driver): Promise<never> {
  furnishJail();
  for (const scenario of (await json(process.stdin)) as AgentScenario[]) {
    const answers = await driver.ask(scenario);
    await new Promise((flushed) => process.stdout.write(`${JSON.stringify(answers)}\n`, flushed));
  }
  process.exit(0);
}
