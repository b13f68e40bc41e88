import { expect, it } from "vitest";
import { approvedByException } from "@/lib/engines/claude/exceptions";
import { deciderFor } from "@/lib/engines/load";
import { bashCall, callOf } from "@/lib/trace/call";
import { explainTrace } from "@/lib/trace/explain";
import { orderOfChecks } from "@/lib/trace/order";
import { plainText } from "@/lib/trace/sentence";
import { bash, decisionOf, policyOf } from "./policies";

const READ = "gh api -X GET search/issues -f q=bug";
const exceptions = [{ ask: "Bash(gh api * -f *)", except: "Bash(gh api -X GET *)" }];
const RULES = { allow: bash("gh api *", "jq *"), ask: bash("gh api * -f *") };
const excepting = (rules = {}, context = {}) => policyOf({ ...RULES, ...rules }, { exceptions, context });

it("an exception answers the prompt, and the trace shows the ask that it overrode", () => {
  const trace = deciderFor(excepting())(bashCall(READ));
  expect(approvedByException(trace)).toBe(true);
  expect(plainText(explainTrace(trace))).toContain("Its exception `Bash(gh api -X GET *)` matches too");
  const reached = orderOfChecks(trace).filter(({ outcome }) => outcome);
  expect(reached.map(({ id, status }) => [id, status])).toEqual([
    ["ask-prefix", "overridden"],
    ["exception", "decided"],
  ]);
});

it.each([
  ["a write", "gh api repos/a/b/issues -f title=x"],
  ["a second command", `${READ} && rm notes.txt`],
  ["a second command that is allowed", `${READ} | jq .total_count`],
  ["a second line", `${READ}\nls`],
  ["a substitution", `${READ}$(whoami)`],
  ["a variable", `${READ} -f t=$HOME`],
  ["a redirect", `${READ} > out.json`],
  ["a redirect to nowhere", `${READ} 2>/dev/null`],
  ["a background job", `${READ} &`],
  ["a subshell", `(${READ})`],
  ["sudo", `sudo ${READ}`],
  ["an unknown variable in front", `GH_HOST=evil.example ${READ}`],
  ["an open quote", `${READ} '`],
])("%s still prompts", (_, command) => {
  expect(decisionOf(excepting(), command)).toBe("ask");
});

it("the prompt stands when the ask rule was not its sole reason, and a note says why", () => {
  const notesOf = (rules) => deciderFor(excepting(rules))(bashCall(READ)).notes.map(({ text }) => text);
  expect(notesOf({ ask: [...RULES.ask, "Bash(gh *)"] })).toContain(
    "An exception matches, but the prompt stands: another ask rule matches too.",
  );
  expect(notesOf({ allow: [] }).join()).toContain("would not run without the ask rule either");
});

it("an exception beats no deny, and does nothing where no prompt appears", () => {
  expect(decisionOf(excepting({ deny: bash("gh api *search*") }), READ)).toBe("deny");
  expect(decisionOf(excepting({}, { mode: "dontAsk" }), READ)).toBe("deny");
  expect(decisionOf(excepting({}, { preToolUse: "ask" }), READ)).toBe("ask");
  expect(decisionOf(excepting({}, { mode: "auto" }), READ)).toBe("allow");
});

it("other tools take exceptions too", () => {
  const policy = policyOf(
    { ask: ["Read(*.env*)"] },
    { exceptions: [{ ask: "Read(*.env*)", except: "Read(.env.example)" }] },
  );
  expect(decisionOf(policy, callOf("Read", "/home/dev/project/.env.example"))).toBe("allow");
  expect(decisionOf(policy, callOf("Read", "/home/dev/project/.env"))).toBe("ask");
});
