import { countedPiece, type LinkPiece } from "../engines/engine";
import { writerOf } from "../engines/writers";
import { credentialIn } from "../policy/credentials";
import { formatJson } from "../policy/json";
import { engineFieldsOf, type Policy } from "../policy/policy";
import { describeCall, type Call } from "../trace/call";
import type { Shared } from "./link";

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

function textOfCall(call: Call): string {
  return Object.keys(call.input).length > 1 || describeCall(call) === call.tool
    ? `${call.tool} ${JSON.stringify(call.input)}`
    : describeCall(call);
}

function wholePolicy(policy: Policy): LinkPiece[] {
  const texts = formatJson(engineFieldsOf(policy)).split("\n");
  return [{ summary: "All of its rules and settings, with nothing taken out", where: "the rules", texts }];
}

/** What the share dialog shows before the link is sent. */
export function linkContents({ policy, call }: Shared): LinkContents {
  const { link } = writerOf(policy);
  const { home, cwd } = policy.context;
  const pieces: LinkPiece[] = [
    { summary: "The policy's name and modes", where: "the name", texts: [policy.name] },
    ...(link?.pieces(policy) ?? wholePolicy(policy)),
    ...countedPiece(
      policy.tests.map((test) => [textOfCall(test.call), test.note].join(" ").trim()),
      "test",
    ),
    ...countedPiece(
      (policy.guarantees ?? []).map((one) => Object.values(one).join(" ")),
      "guarantee",
    ),
    ...countedPiece(Object.keys(policy.programs ?? {}), "described program"),
    ...countedPiece(
      (policy.accepted ?? []).map((one) => Object.values(one).join(" ")),
      "accepted finding",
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
  return {
    included: pieces.map(({ summary }) => summary),
    leftOut: link?.keysLeftOut?.(policy) ?? [],
    credentials,
  };
}
