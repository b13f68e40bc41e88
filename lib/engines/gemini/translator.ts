import { ANY, type Glob } from "../../analysis/patterns/glob";
import {
  prefixOf,
  WRAPPERS,
  type PortableRule,
  type RuleChange,
  type Translator,
} from "../../analysis/translation/translator";
import type { RuleList } from "../../trace/trace";
import { withBlock } from "../rule-file/block";
import { SHELL_TOOL } from "./names";
import { whySkipped } from "./regex";

const DECISIONS: Record<RuleList, readonly [word: string, priority: number]> = {
  allow: ["allow", 100],
  ask: ["ask_user", 500],
  deny: ["deny", 900],
};

/** Nothing, a variable or a wrapper, and then perhaps a folder. No group is repeated, since Gemini CLI would skip the rule. */
const IN_FRONT = String.raw`(?:|\w+=.* |(?:${WRAPPERS.join("|")}) (?:|.* ))(?:|/\S*/)`;

/** Literal text, as it stands inside the JSON that the regex is tried on. */
function escaped(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.|?*+[\]{}]/g, "\\$&")
    .replace(/[()]/g, "[$&]");
}

/** A `commandPrefix` would be wider: `make` also matches `make"shift"`. A bare `"` is the command's end. */
function regexFor(rule: PortableRule, glob: Glob): string {
  const body = glob.split(ANY).map(escaped).join(".*");
  const whole = prefixOf(rule) ? `${body}[ "]` : glob.endsWith(ANY) ? body.slice(0, -2) : `${body}"`;
  // An ask or a deny also has to see through doubled spaces and tabs.
  const spaced = whole.replace(/ (?!"\]$)/g, String.raw`(?:\\t| ) *`).replace(/\[ "\]$/, String.raw`[ "\\]`);
  return rule.ref.list === "allow" ? whole : IN_FRONT + spaced;
}

function table(list: RuleList, regex: string, priority = DECISIONS[list][1]): string[] {
  const [decision] = DECISIONS[list];
  const quoted = regex.includes("'") ? JSON.stringify(regex) : `'${regex}'`;
  return [
    "[[rule]]",
    `toolName = "${SHELL_TOOL}"`,
    ...(regex === "" ? [] : [`commandRegex = ${quoted.replaceAll("\x7f", "\\u007f")}`]),
    `decision = "${decision}"`,
    `priority = ${priority}`,
    "",
  ];
}

export const translator: Translator = {
  translate({ rules, existing, guardsFiles }) {
    const changes: RuleChange[] = [];
    const tables = rules.flatMap((rule) =>
      (prefixOf(rule) ? rule.globs.slice(0, 1) : rule.globs).flatMap((glob) => {
        const { list } = rule.ref;
        // A rule with no pattern at all would yield to the built-in list of harmless commands.
        if (glob === ANY) return [table(list, list === "ask" ? "." : "")];
        const regex = regexFor(rule, glob);
        if (!whySkipped(`"command":"${regex}`)) return [table(list, regex)];
        const kind = list === "allow" ? "left out" : "widened";
        changes.push({ rule: rule.ref, kind, why: "it is too long for a Gemini CLI pattern" });
        return list === "allow"
          ? []
          : [table(list, regexFor({ ...rule, globs: [] }, glob.slice(0, 80) + ANY))];
      }),
    );
    const distinct = new Map(tables.map((lines) => [lines.join(), lines]));
    // Any rule with a pattern switches off the built-in list, by which `cat .env` would run.
    const fallback = guardsFiles ? table("ask", ".", 1) : [];
    return { text: withBlock(existing, [...[...distinct.values()].flat(), ...fallback]), changes };
  },
};
