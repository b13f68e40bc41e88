import type { ReactNode } from "react";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { FindingNotes } from "@/components/findings/rule-findings";
import { useFindings } from "@/components/findings/use-findings";
import { Prose } from "@/components/ui/code";
import { Select } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import type { Source } from "@/lib/engines/claude/context";
import { setSetting } from "@/lib/engines/claude/editing/settings-edits";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor, settingsFileOf } from "@/lib/engines/claude/read-policy";
import type { Sandbox, SandboxList, SandboxSwitch } from "@/lib/engines/claude/sandbox/settings";
import { sentence } from "@/lib/trace/sentence";
import { SettingList } from "./setting-list";

const SWITCHES: readonly (readonly [key: SandboxSwitch, label: string])[] = [
  ["enabled", "Run commands in it"],
  ["autoAllowBashIfSandboxed", "Let those run unasked"],
  ["allowUnsandboxedCommands", "Permit a retry outside"],
  ["failIfUnavailable", "Refuse to start without it"],
];

const LISTS: readonly (readonly [key: SandboxList, label: string, noun: string, placeholder: string])[] = [
  ["network.allowedDomains", "Hosts to reach", "allowed host", "*.example.com"],
  ["filesystem.denyRead", "Paths not to read", "unreadable path", "~/.ssh"],
  ["filesystem.allowWrite", "More paths to write", "writable path", "~/.cache"],
  ["network.deniedDomains", "Hosts never to reach", "denied host", "upload.example.com"],
  ["filesystem.denyWrite", "Paths not to write", "unwritable path", "./migrations"],
  ["excludedCommands", "Commands that run outside", "excluded command", "docker compose up *"],
];

const OPTIONS = [
  { value: "undefined", label: "not set" },
  { value: "true", label: "yes" },
  { value: "false", label: "no" },
];

function summaryOf({ isOn, whyOff, approves }: Sandbox): string {
  if (!isOn) return `With all files counted, it is off${whyOff ? `: ${whyOff}` : ""}.`;
  return `With all files counted, it is on, and ${approves ? "most commands in it run unasked" : "commands in it still need their rules"}.`;
}

export function SandboxPanel({
  policy,
  source,
}: {
  readonly policy: ClaudePolicy;
  readonly source: Source;
}): ReactNode {
  const { groups = [] } = useFindings();
  const { sandbox } = compiledFor(policy);
  const own = settingsFileOf(policy, source).sandbox;
  const pathOf = (key: string): string[] => ["sandbox", ...key.split(".")];
  return (
    <Panel title={`The sandbox in the ${source} settings`}>
      <div className="flex flex-col gap-3">
        <p className="text-muted text-[13px]">
          It limits the files and hosts that a command can reach.{" "}
          <Prose>{sentence(summaryOf(sandbox))}</Prose>
        </p>
        <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
          {SWITCHES.map(([key, label]) => (
            <Select
              key={key}
              label={label}
              value={String(own[key])}
              options={OPTIONS}
              onChange={(value) =>
                updateClaudePolicy((current) =>
                  setSetting(
                    current,
                    source,
                    pathOf(key),
                    value === "undefined" ? undefined : value === "true",
                  ),
                )
              }
            />
          ))}
        </div>
        {(sandbox.isOn || LISTS.some(([key]) => own[key].length > 0)) && (
          <div className="grid items-start gap-3 md:grid-cols-2 lg:grid-cols-3">
            {LISTS.map(([key, label, noun, placeholder]) => (
              <SettingList
                key={key}
                path={pathOf(key)}
                items={own[key]}
                {...{ source, label, noun, placeholder }}
              />
            ))}
          </div>
        )}
        <FindingNotes
          findings={groups.flatMap(({ code, findings }) => (code === "loose-sandbox" ? findings : []))}
        />
      </div>
    </Panel>
  );
}
