import type { Finding, SettingPlace } from "../../../../analysis/findings/finding";
import { callsThrough } from "../../../../analysis/risks/through";
import { worstCaseOf } from "../../../../analysis/risks/worst-case";
import { listWorstCase } from "../../../../effects/worst-case";
import { settingOf } from "../../../../policy/policy";
import { sentence, type Sentence } from "../../../../trace/sentence";
import { spellRule } from "../../builder/spell";
import { parseRule } from "../../rules/rule";
import type { SandboxList, SandboxSwitch } from "../../sandbox/settings";
import { commandPatternsOf } from "../../suggest/worst-case";
import type { IndexedPolicy } from "../indexed-policy";

const ANY_HOST = /^\*(\.\w+)?$/;
const WHOLE_HOME_OR_DISK = /^(~|\/)\/?\**$/;
const RUNS_LATER = /(^|\/)(\.?bin|\.claude|\.(bash|zsh)rc|\.profile)(\/|$)/;

function whyExclusionIsLoose(text: string, { policy }: IndexedPolicy): string | undefined {
  if (/^[\w-]+$/.test(text))
    return "matches only that word with no arguments. For all its uses, add a space and `*`";
  const calls = commandPatternsOf(parseRule(spellRule("Bash", text), "allow")).flatMap((one) =>
    callsThrough(one),
  );
  const worstCase = worstCaseOf(calls, settingOf(policy));
  return worstCase?.isRisky ? `lets a command ${listWorstCase(worstCase)}, outside the sandbox` : undefined;
}

/** For each list, why an entry of it undoes much of the sandbox. */
const LOOSE_ENTRIES: Partial<
  Record<SandboxList, (text: string, indexed: IndexedPolicy) => string | false | undefined>
> = {
  excludedCommands: whyExclusionIsLoose,
  "network.allowedDomains": (text) =>
    ANY_HOST.test(text) && "lets commands send anything to a host of their choice",
  "network.allowUnixSockets": (text) =>
    text.includes("docker") && "gives commands Docker, and through it the whole machine",
  "filesystem.allowWrite": (text) =>
    (WHOLE_HOME_OR_DISK.test(text) || (/^[~/]/.test(text) && RUNS_LATER.test(text))) &&
    "lets commands change files that later run outside the sandbox",
};

export function findInSandbox(indexed: IndexedPolicy): Finding[] {
  const { sandbox, rules, files } = indexed.compiled;
  const placeOf = (key: SandboxSwitch): SettingPlace => {
    const { source = "project", path } =
      files.find((file) => file.sandbox[key] !== undefined) ??
      files.find((file) => file.sandbox.enabled) ??
      {};
    return { source, file: path, at: { keys: ["sandbox", ...key.split(".")] } };
  };
  const loose = (
    setting: SettingPlace,
    message: Sentence,
    severity: Finding["severity"] = "warning",
  ): Finding => ({
    code: "loose-sandbox",
    setting,
    severity,
    heading: ["Sandbox settings that hold less than they seem to"],
    message,
  });
  if (sandbox.whyOff)
    return [
      loose(placeOf("enabled"), sentence(`The sandbox is enabled, but would be off: ${sandbox.whyOff}.`)),
    ];
  if (!sandbox.isOn) return [];
  const gatesRetries = rules.some(
    ({ ref, parsed }) => ref.list !== "allow" && parsed.parameter?.name === "dangerouslyDisableSandbox",
  );
  const hasAllows = rules.some(
    ({ ref, parsed, inactive }) => ref.list === "allow" && parsed.tool === "Bash" && !inactive,
  );
  return [
    ...Object.entries(LOOSE_ENTRIES).flatMap(([list, whyLoose]) =>
      sandbox.lists[list as SandboxList].flatMap(({ text, source }) => {
        const why = whyLoose(text, indexed);
        return why
          ? loose({ source, at: { keys: ["sandbox", ...list.split(".")], item: text } }, [
              `In ${source} settings, `,
              { code: text },
              " in ",
              { code: list },
              ...sentence(` ${why}.`),
            ])
          : [];
      }),
    ),
    ...(sandbox.guardsFiles
      ? []
      : [
          loose(
            placeOf("filesystem.disabled"),
            sentence("With `filesystem.disabled`, commands can read and write any file."),
          ),
        ]),
    ...(sandbox.allowsRetries && hasAllows && !gatesRetries
      ? [
          loose(
            placeOf("allowUnsandboxedCommands"),
            sentence(
              "Any command that a rule allows can be retried outside the sandbox, with no prompt. Set `allowUnsandboxedCommands` to false.",
            ),
          ),
        ]
      : []),
    ...(sandbox.failsIfUnavailable
      ? []
      : [
          loose(
            placeOf("failIfUnavailable"),
            sentence(
              "Where the sandbox cannot start, as without bubblewrap or socat on Linux, commands run outside it. `failIfUnavailable` stops that.",
            ),
            "info",
          ),
        ]),
  ];
}
