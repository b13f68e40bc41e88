import type { Cause } from "../../trace/trace";
import { RULE_CAUSE } from "../rule-file/judging";

export const CAUSES = {
  rule: RULE_CAUSE,
  unmatched: { id: "unmatched", label: "no rule", sentence: "No rule matches {}, so Gemini CLI asks." },
  mode: { id: "mode", label: "mode", sentence: "No rule matches, so {} mode decides." },
  readOnly: {
    id: "read-only",
    label: "built-in read-only",
    sentence: "No rule names this command, and {} is on Gemini CLI's list of those that only read.",
  },
  dangerous: {
    id: "dangerous",
    label: "built-in dangerous",
    sentence:
      "This use of {} is on Gemini CLI's list of dangerous ones, which a catch-all allow does not lift.",
  },
  untrustedGit: {
    id: "untrusted-git",
    label: "git in an untrusted folder",
    sentence: "In an untrusted folder, `git` asks unless a rule names it.",
  },
  redirect: {
    id: "redirect",
    label: "redirect",
    sentence: "But the line has a redirect, which asks unless the rule sets `allowRedirection`.",
  },
  unparsed: {
    id: "unparsed",
    label: "no command found",
    sentence: "But Gemini CLI cannot read the line as commands.",
  },
  substitution: {
    id: "substitution",
    label: "substitution",
    sentence: "But the shell tool refuses every line with a substitution, whatever the rules say.",
  },
} as const satisfies Record<string, Cause>;
