// The page is written from the engine's list. `npm run docs:refresh` writes it again.
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { ODDITIES, type Oddity, type OddityExample } from "@/lib/engines/claude/oddities";
import { describeCall } from "@/lib/trace/call";
import { RULE_LISTS } from "@/lib/trace/trace";

const PAGE = `${import.meta.dirname}/../../docs/reference/oddities.md`;

const INTRODUCTION = `# Oddities

Claude Code does each of these things for no evident reason, and whyask follows it. Each has two examples that differ in one way. Both were
[recorded](../contributing/recording.md) in a headless run, and are in \`tests/conformance/decisions/oddities.jsonl\` under the oddity's name.`;

function exampleText(example: OddityExample) {
  const { call, mode, additionalDirectories = [], decision } = example;
  const setup = [
    ...(mode ? [`mode ${mode}`] : []),
    ...RULE_LISTS.flatMap((list) => (example[list] ?? []).map((rule) => `${list} ${rule}`)),
    ...additionalDirectories.map((directory) => `additional directory ${directory}`),
  ];
  const row = (label: string, text: string) =>
    `${label}:`.padEnd(12) + text.replaceAll("\n", `\n${" ".repeat(12)}`);
  return [
    row("with", setup.join("\n") || "no rules"),
    row(decision, typeof call === "string" ? call : describeCall(call)),
  ].join("\n");
}

test("the page of oddities is that of the engine's list", async () => {
  const sections = Object.entries<Oddity>(ODDITIES).map(
    ([name, { summary, example, unlike }]) =>
      `## ${name}\n\n${summary}\n\n\`\`\`text\n${exampleText(example)}\n\n${exampleText({ ...example, ...unlike })}\n\`\`\``,
  );
  const page = await format([INTRODUCTION, ...sections].join("\n\n"), {
    ...(await resolveConfig(PAGE)),
    filepath: PAGE,
  });
  await expect(page).toMatchFileSnapshot(PAGE);
});
