import { SOURCES } from "../engines/claude/context";
import { describeCall, type Call } from "../trace/call";
import { count } from "../trace/count";
import { credentialIn } from "./credentials";
import type { Shared } from "./link";
import type { Policy } from "./policy";
import { settingsFileOf } from "./rule-lists";
import { keysLeftOut } from "./shareable";

export interface CredentialWarning {
  /** "a rule in the local settings", "a test", "the command". */
  readonly where: string;
  readonly text: string;
  /** "a GitHub token". */
  readonly kind: string;
}

export interface LinkContents {
  /** One phrase for each thing that goes in. They hold the user's text. */
  readonly included: readonly string[];
  /** Top-level settings keys that stay behind, such as `env` and `hooks`. */
  readonly leftOut: readonly string[];
  readonly credentials: readonly CredentialWarning[];
}

interface Piece {
  readonly summary: string;
  readonly where: string;
  readonly texts: readonly string[];
}

function counted(texts: readonly string[], noun: string, place = ""): Piece[] {
  return texts.length === 0
    ? []
    : [{ summary: count(texts.length, noun) + place, where: `a ${noun}${place}`, texts }];
}

function textOfCall(call: Call): string {
  return Object.keys(call.input).length > 1 || describeCall(call) === call.tool
    ? `${call.tool} ${JSON.stringify(call.input)}`
    : describeCall(call);
}

function rulePieces(policy: Policy): Piece[] {
  if (policy.kind === "harness") {
    const { safeCommands, dangerousPatterns, allowlist, guardian } = policy.harness;
    return [
      ...counted(safeCommands, "safe command"),
      ...counted(dangerousPatterns, "dangerous pattern"),
      ...counted(allowlist, "pattern", " on the allowlist"),
      {
        summary: "The guardian's settings",
        where: "the guardian's guidance",
        texts: [guardian.guidance ?? ""],
      },
    ];
  }
  return [
    ...SOURCES.flatMap((source) => {
      const { rules, additionalDirectories, sandboxExcludedCommands } = settingsFileOf(policy, source);
      const place = ` in the ${source} settings`;
      return [
        ...counted(
          rules.map(({ text }) => text),
          "rule",
          place,
        ),
        ...counted(additionalDirectories, "directory path", place),
        ...counted(sandboxExcludedCommands, "sandbox exclusion", place),
      ];
    }),
    ...counted(
      policy.exceptions.map(({ except }) => except),
      "rule exception",
    ),
  ];
}

/** What the share dialog shows before the link is sent. */
export function linkContents({ policy, call }: Shared): LinkContents {
  const { home, cwd } = policy.context;
  const pieces: Piece[] = [
    { summary: "The policy's name and modes", where: "the name", texts: [policy.name] },
    ...rulePieces(policy),
    ...counted(
      policy.tests.map((test) => [textOfCall(test.call), test.note].join(" ").trim()),
      "test",
    ),
    ...(call ? [{ summary: "The current command", where: "the command", texts: [textOfCall(call)] }] : []),
    {
      summary: `The home (${home}) and the working directory (${cwd})`,
      where: "a directory",
      texts: [home, cwd],
    },
  ];
  const credentials = pieces.flatMap(({ where, texts }) =>
    texts.flatMap((text) => {
      const kind = credentialIn(text);
      return kind === undefined ? [] : [{ where, text, kind }];
    }),
  );
  return { included: pieces.map(({ summary }) => summary), leftOut: keysLeftOut(policy), credentials };
}
