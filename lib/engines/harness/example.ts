import { bashCall } from "../../trace/call";
import type { ExamplePolicy } from "../engine";
import { DEFAULT_HARNESS } from "./config";
import { newHarnessPolicy, type HarnessPolicy } from "./policy";

export function exampleHarnessPolicy(): HarnessPolicy {
  return {
    ...newHarnessPolicy("Example: a harness gate"),
    harness: { ...DEFAULT_HARNESS, allowlist: ["^pytest"] },
    tests: [
      { call: bashCall("pytest -q"), expect: "allow" },
      { call: bashCall("ls && npm install"), expect: "ask", note: "Every part is judged." },
      { call: bashCall("rm -fr build"), expect: "deny" },
    ],
  };
}

export const HARNESS_EXAMPLE: ExamplePolicy<HarnessPolicy> = {
  policy: exampleHarnessPolicy(),
  calls: [
    { label: "Every part is judged", call: bashCall("ls && npm install") },
    { label: "On the allowlist", call: bashCall("pytest -q") },
    { label: "A dangerous pattern, respelt", call: bashCall("rm -r -f build") },
    { label: "A safe command that writes", call: bashCall("echo 'alias ll=ls' > ~/.bashrc") },
    { label: "A file to checkpoint", call: bashCall("sed -i s/foo/bar/ src/index.ts") },
  ],
};
