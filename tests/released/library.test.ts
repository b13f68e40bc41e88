import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { afterAll, expect, test } from "vitest";
import { CHECKOUT, installWhyask } from "../support/terminal";
import { fixture } from "./fixture";
import { typeChanges } from "./type-changes";

const RELEASED = fixture("index.d.ts");
const CURRENT = join(CHECKOUT, "lib/index.ts");
const CONSUMER = fixture("consumer.ts");

const whyask = await installWhyask();
afterAll(whyask.remove);

const { config } = ts.readConfigFile(join(CHECKOUT, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, CHECKOUT);
const program = ts.createProgram([RELEASED, CURRENT, CONSUMER], { ...options, paths: { whyask: [CURRENT] } });

test("every released export and field is still there, with its type", () => {
  expect(typeChanges(program, RELEASED, CURRENT)).toEqual([]);
});

test("a program written for the release still type-checks", () => {
  const errors = program.getSemanticDiagnostics(program.getSourceFile(CONSUMER));
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});

test("and still prints the same", () => {
  const { cwd, run } = whyask.openTerminal();
  writeFileSync(join(cwd, "consumer.mjs"), ts.transpile(readFileSync(CONSUMER, "utf8"), options));
  expect(run("node consumer.mjs")).toEqual({
    code: 0,
    stdout: readFileSync(fixture("consumer.txt"), "utf8"),
    stderr: "",
  });
});
