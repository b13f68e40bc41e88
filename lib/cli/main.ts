import packageJson from "../../package.json" with { type: "json" };
import { MODELLED_RELEASE } from "../engines/claude";
import { InputError } from "../trace/input-error";
import { EXIT, EXIT_CODES_HELP } from "./exit-codes";
import { print } from "./output";
import { report } from "./report";
import { SUBCOMMANDS } from "./subcommands";

function overview(): string {
  const rows = [...SUBCOMMANDS].map(([name, { summary }]) => `  ${name.padEnd(8)}${summary}`);
  return `Write a coding agent's permission policy and trace its decisions.

Usage: whyask COMMAND [OPTIONS]
       whyask COMMAND --help
       whyask --version

Commands:
${rows.join("\n")}

${EXIT_CODES_HELP}`;
}

function asksForHelp(args: readonly string[]): boolean {
  // After `--` comes the user's own command, which may well hold `--help`.
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return options.includes("--help") || options.includes("-h");
}

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    process.stderr.write(`${overview()}\n`);
    return EXIT.badInput;
  }
  if (name === "--version") {
    await print(`whyask ${packageJson.version} (models Claude Code ${MODELLED_RELEASE})`);
    return EXIT.ok;
  }
  if (name === "help" || asksForHelp([name])) {
    if (args[0] !== undefined) return dispatch([args[0], "--help"]);
    await print(overview());
    return EXIT.ok;
  }
  const subcommand = await SUBCOMMANDS.get(name)?.load();
  if (!subcommand) throw new InputError(`There is no command "${name}". See whyask --help.`);
  if (!asksForHelp(args)) return subcommand.run(args);
  await print(subcommand.help);
  return EXIT.ok;
}

// A reader such as `head` may leave early. Stop as a program killed by SIGPIPE would: quietly.
for (const stream of [process.stdout, process.stderr])
  stream.on("error", (error: NodeJS.ErrnoException) =>
    process.exit(error.code === "EPIPE" ? EXIT.closedPipe : report(new InputError(error.message))),
  );

process.exitCode = await dispatch(process.argv.slice(2)).catch(report);
