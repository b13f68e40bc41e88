import { expect, test } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { deciderFor, loadAdvisor } from "@/lib/engines/load";
import { bashCall, callOf } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { bash, policyOf } from "../analysis/policies";

const { findingsOf, comparePolicies } = await loadAnalysis();

const TIGHT = {
  enabled: true,
  autoAllowBashIfSandboxed: true,
  allowUnsandboxedCommands: false,
  failIfUnavailable: true,
};
const sandboxed = (sandbox, permissions = {}, more = {}) =>
  policyOf(JSON.stringify({ permissions, sandbox: { ...TIGHT, ...sandbox } }), more);

const LIMITED = sandboxed(
  {
    excludedCommands: ["docker ps *"],
    filesystem: {
      denyRead: ["~/.aws", "/etc/ssl", "./secrets"],
      allowRead: ["~/.aws/config"],
      allowWrite: ["~/.cache"],
      denyWrite: ["./db"],
    },
    network: { allowedDomains: ["*.example.com"], deniedDomains: ["up.example.com"] },
  },
  { allow: ["WebFetch(domain:docs.example.org)"] },
);

async function forecastOf(call) {
  const trace = deciderFor(LIMITED)(typeof call === "string" ? bashCall(call) : call);
  return (await loadAdvisor(LIMITED)).advise(LIMITED, trace).forecast.map(plainText).join(" ");
}

test.each([
  [
    "cat ~/.aws/credentials",
    /^It runs unasked, but the sandbox blocks this read: .* under `~\/\.aws`\. That follows the documentation\.$/,
  ],
  ["head /etc/ssl/a.pem", /under `\/etc\/ssl`/],
  ["cat secrets/a", /under `\.\/secrets`/],
  ["touch db/a.sql", /blocks this write: .* under `\.\/db`/],
  ["echo x > ~/notes.txt", /blocks this write: .* outside the working directories/],
  ["curl https://example.net/a", /`example\.net`, which is outside `allowedDomains`/],
  ["curl https://up.example.com", /a denied domain/],
  ["docker ps -x", /outside the sandbox, since `excludedCommands`/],
  ["gh api x -f a=b", /does not spare it the prompt, since .* `=`/],
  [callOf("Read", "/home/dev/.aws/credentials"), /binds only commands/],
])("what happens next to %j is said", async (call, expected) => {
  expect(await forecastOf(call)).toMatch(expected);
});

test.each([
  "cat ~/.aws/config",
  "touch ~/.cache/a src/a",
  "curl https://api.example.com https://docs.example.org",
  "echo https://example.net",
])("nothing is said to stop %s", async (command) => expect(await forecastOf(command)).toBe(""));

test("on native Windows the sandbox approves nothing, and the verdict says why", () => {
  const { outcome, notes } = deciderFor(sandboxed({}, {}, { context: { cwd: "C:\\app" } }))(bashCall("make"));
  expect(outcome.decision).toBe("ask");
  expect(notes.map(({ text }) => text)).toContainEqual(expect.stringContaining("native Windows has none"));
});

const looseIn = (policy) =>
  findingsOf(policy).flatMap(({ code, findings }) =>
    code === "loose-sandbox" ? findings.map(({ message }) => plainText(message)) : [],
  );

test.each([
  [{ network: { allowedDomains: ["*"] } }, "a host of their choice"],
  [{ excludedCommands: ["docker *"] }, "outside the sandbox"],
  [{ excludedCommands: ["docker"] }, "only that word"],
  [{ filesystem: { allowWrite: ["~"] } }, "later run outside"],
  [{ allowUnsandboxedCommands: true }, "retried outside"],
  [{ failIfUnavailable: false }, "cannot start"],
])("%j is a loose sandbox", (sandbox, why) => {
  expect(looseIn(sandboxed(sandbox, { allow: bash("npm test") }))).toEqual([expect.stringContaining(why)]);
});

test("a sandbox with narrow lists is not reported", () => {
  expect(looseIn(LIMITED)).toEqual([]);
});

test("dropping an additional directory takes it out of reach of a relative deny, so that is not proved harmless", () => {
  const permissions = { deny: ["Read(.env)"], allow: ["Read(~/**)"] };
  const { proved, looser } = comparePolicies(
    policyOf({ ...permissions, additionalDirectories: ["~/shared"] }),
    policyOf(permissions),
  );
  expect(proved && looser.length === 0).toBe(false);
});

test("in the sandbox, a rule for all of Bash does not stand for the rule of a command", () => {
  const asks = (...ask) => sandboxed({}, { ask });
  const { looser } = comparePolicies(asks("Bash(ship it *)"), asks("Bash"));
  expect(looser[0]).toMatchObject({ before: "ask", after: "allow" });
  expect(findingsOf(asks("Bash", "Bash(ship it *)")).map(({ code }) => code)).not.toContain("redundant");

  const allows = (...allow) => sandboxed({ allowUnsandboxedCommands: true }, { allow });
  const retried = comparePolicies(allows("Bash"), allows("Bash", "Bash(ship *)"));
  expect(retried.proved && retried.looser.length === 0).toBe(false);
});
