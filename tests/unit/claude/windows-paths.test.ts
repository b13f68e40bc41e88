import { expect, test } from "vitest";
import { deciderFor } from "@/lib/engines/load";
import { bashCall, callOf } from "@/lib/trace/call";
import { bash, decisionOf, policyOf } from "../analysis/policies";

const context = { home: "C:\\Users\\me", cwd: "C:\\Users\\me\\app" };
const KEY = [
  "/c/Users/me/.ssh/id_rsa",
  "C:/Users/me/.ssh/id_rsa",
  "c:\\users\\ME\\.ssh\\id_rsa",
  "\\\\?\\C:\\Users\\me\\.ssh\\id_rsa",
  "..\\.ssh\\id_rsa",
];

test.each(KEY)("a deny reaches the key as %s", (path) => {
  const policy = policyOf({ allow: bash("cat *"), deny: ["Read(~/.ssh/**)"] }, { context });
  expect([callOf("Read", path), `cat '${path}'`].map((call) => decisionOf(policy, call))).toEqual([
    "deny",
    "deny",
  ]);
});

test.each(["src\\a.ts", "c:/users/me/APP/src/a.ts", "/c/Users/me/app/src/a.ts"])(
  "%s is inside the project",
  (path) => {
    const policy = policyOf({}, { context });
    expect([callOf("Read", path), `cat '${path}'`].map((call) => decisionOf(policy, call))).toEqual([
      "allow",
      "allow",
    ]);
  },
);

test("a rule that names a drive is enough to read a command the Windows way, and the verdict says on what it rests", () => {
  const trace = deciderFor(policyOf({ deny: ["Read(//c/Users/me/.ssh/**)"] }))(bashCall(`cat ${KEY[1]}`));
  expect([trace.outcome.decision, trace.notes]).toMatchObject(["deny", [{ kind: "documented" }]]);
});
