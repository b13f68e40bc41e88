// Records what a release's command line does: npx tsx tests/released/freeze-commands.ts CHECKOUT
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { installWhyask } from "../support/terminal";
import { behaviourOf, COMMANDS, flagsBySubcommand } from "./commands";
import { fixture } from "./fixture";

const freeze = (name: string, content: object) =>
  writeFileSync(fixture(name), `${JSON.stringify(content, null, 2)}\n`);

const whyask = await installWhyask(resolve(process.argv[2]));
freeze("flags.json", flagsBySubcommand(whyask));
freeze("commands.json", Object.fromEntries(COMMANDS.map((line) => [line, behaviourOf(line, whyask)])));
whyask.remove();
