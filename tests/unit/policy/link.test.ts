import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ruleRows } from "@/lib/engines/claude/editing/rows";
import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { newClaudePolicy, type ClaudePolicy } from "@/lib/engines/claude/policy";
import { deciderFor } from "@/lib/engines/load";
import { decodeLink, encodeLink, MAX_LINK_LENGTH, shareablePolicy } from "@/lib/formats/link";
import { linkContents } from "@/lib/formats/link-contents";
import { credentialIn } from "@/lib/policy/credentials";
import { bashCall } from "@/lib/trace/call";
import { FROZEN_CLAUDE } from "./frozen";
import { anyCall, anyClaudePolicy, anyPolicy, policyWith, resultOrInputError, SEEDED } from "./policies";

const FROZEN_LINK = readFileSync("tests/fixtures/formats/link-1.txt", "utf8").trim();

function linkOf(payload: string | Buffer) {
  const data = deflateSync(payload).toString("base64url");
  return `#share=1.${data.length}.${data}`;
}

describe("a link", () => {
  test("gives back what is shareable of any policy, and the call", () =>
    fc.assert(
      fc.asyncProperty(anyPolicy, anyCall, async (policy, call) => {
        expect(await decodeLink(await encodeLink({ policy, call }))).toEqual({
          policy: shareablePolicy(policy),
          call,
        });
      }),
      SEEDED,
    ));

  test("opens on the same verdict, rules and lines, and holds no other key", () => {
    fc.assert(
      fc.property(anyClaudePolicy, anyCall, (policy, call) => {
        const shared = shareablePolicy(policy);
        const [{ outcome, mode, matches, parts }, ours] = [
          deciderFor(policy)(call),
          deciderFor(shared)(call),
        ];
        expect(ours).toMatchObject({ outcome, mode, matches, parts });
        expect(JSON.stringify(shared)).not.toContain("secret");
      }),
      SEEDED,
    );
  });

  test.each([
    ['{"model": 5, "permissions": {"allow": ["Bash(make)"]}}'],
    ['{"permissions": {"allow": [/* my secret */ "Bash(make)"]}}'],
  ])("keeps a file ignored that Claude Code ignores: %s", (text) => {
    const shared = shareablePolicy(policyWith(text)) as ClaudePolicy;
    expect(shared.settings.project).not.toMatch(/secret|model/);
    expect(ruleRows(shared).map(({ text }) => text)).toEqual(["Bash(make)"]);
    expect(deciderFor(shared)(bashCall("make")).outcome.decision).toBe("ask");
  });

  test("of format 1 still opens, even with a full stop after it", async () => {
    const shared = { policy: FROZEN_CLAUDE, call: bashCall("gh api user -f name=x") };
    expect(await decodeLink(FROZEN_LINK)).toEqual(shared);
    expect(await decodeLink(`${FROZEN_LINK}).`)).toEqual(shared);
  });

  test("fits all eight packs with their tests, which come to more than 330 rules with one more family", async () => {
    const allow = Array.from(
      { length: 100 },
      (_, index) => `Bash(./scripts/${(index * 7919 ** 3).toString(36)}.sh *)`,
    );
    const policy = PACKS.reduce((next, pack) => addPack(next, pack, "project"), policyWith({ allow }));
    expect(ruleRows(policy).flatMap(({ rules }) => rules).length).toBeGreaterThan(330);
    expect((await encodeLink({ policy })).length).toBeLessThan(MAX_LINK_LENGTH);
  });

  test("that is cut off anywhere says so", async () => {
    for (let end = "#share=".length; end < FROZEN_LINK.length; end++)
      await expect(decodeLink(FROZEN_LINK.slice(0, end))).rejects.toThrow("cut off");
  });

  test.each([
    [
      "a changed character",
      `${FROZEN_LINK.slice(0, 99)}${FROZEN_LINK[99] === "A" ? "B" : "A"}${FROZEN_LINK.slice(100)}`,
      "damaged",
    ],
    ["a character that no link has", `${FROZEN_LINK.slice(0, 99)}%20${FROZEN_LINK.slice(99)}`, "damaged"],
    ["a newer format", "#share=2.whatever", "made by a newer whyask"],
    [
      "a payload that is no policy",
      linkOf('{"policy": {"whyask": 1, "kind": "claude", "tests": 5}}'),
      "tests should be of type array",
    ],
    ["200 MB inside", linkOf(Buffer.alloc(200e6)), "unpacks to more than the limit of 2 MB"],
  ])("with %s names the cause", async (_, link, cause) => {
    await expect(decodeLink(link)).rejects.toThrow(cause);
  });

  test("of any text or payload gives a policy or a clear error", () => {
    const spliced = fc
      .tuple(fc.nat(FROZEN_LINK.length), fc.string())
      .map(([at, text]) => FROZEN_LINK.slice(0, at + 7) + text + FROZEN_LINK.slice(at + 8));
    return fc.assert(
      fc.asyncProperty(fc.oneof(spliced, fc.json().map(linkOf)), (link) =>
        resultOrInputError(() => decodeLink(link)),
      ),
      SEEDED,
    );
  });
});

// Joined here, so that no scanner takes this file for a leak.
const GITHUB_TOKEN = ["ghp", "a1B2".repeat(9)].join("_");

test("the share dialog lists what goes in, what stays behind, and what looks like a credential", () => {
  const rule = `Bash(GH_TOKEN=${GITHUB_TOKEN} gh pr list)`;
  const policy = policyWith(
    JSON.stringify({ env: { A: "b" }, hooks: {}, permissions: { allow: [rule, "Bash(make)"] } }),
  );
  expect(linkContents({ policy, call: bashCall("psql postgres://app:hunter2@db/app") })).toEqual({
    included: [
      "The policy's name and modes",
      "2 rules in the project settings",
      "The current command",
      "The home (/home/dev) and the working directory (/home/dev/project)",
    ],
    leftOut: ["env", "hooks"],
    credentials: [
      { where: "a rule in the project settings", text: rule, kind: "a GitHub token" },
      { where: "the command", text: "psql postgres://app:hunter2@db/app", kind: "a password in a URL" },
    ],
  });
  expect(
    linkContents({ policy: PACKS.reduce((next, pack) => addPack(next, pack, "user"), newClaudePolicy()) })
      .credentials,
  ).toEqual([]);
});

test.each([
  ['curl -H "Authorization: Bearer abc123def456" a.example', "an authorization header"],
  ["PGPASSWORD=hunter2 psql", "a password or key"],
  ['curl -d \'{"password": "hunter2"}\' a.example', "a password or key"],
  ["curl -u admin:hunter2 a.example", "a user and password"],
  ['curl -H "Authorization: Bearer $TOKEN" a.example', undefined],
  ["Bash(PGPASSWORD=* psql *)", undefined],
  ["Bash(gh auth token:*)", undefined],
  ["Read(**/secrets/**)", undefined],
  ["git clone ssh://git@a.example:22/repo", undefined],
])("%s looks like it holds %s", (text, kind) => {
  expect(credentialIn(text)).toBe(kind);
});
