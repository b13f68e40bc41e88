import type { ReactNode } from "react";
import { changeContext } from "@/components/engines/claude/state";
import { OptionGroup, PathField } from "@/components/playground/option-fields";
import { Code } from "@/components/ui/code";
import { Checkbox, Select } from "@/components/ui/fields";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { visible } from "@/lib/trace/visible";
import { OtherInput } from "./other-input";

const NO_ANSWER = { value: "", label: "nothing" } as const;

function SessionGroup({ policy: { context } }: { readonly policy: ClaudePolicy }): ReactNode {
  return (
    <OptionGroup title="Session">
      <Select
        label="Claude Code runs"
        value={context.session}
        options={[
          { value: "terminal", label: "in a terminal" },
          { value: "headless", label: "headless (claude -p)" },
        ]}
        onChange={(session) => changeContext({ session })}
      />
      <Checkbox
        label="The workspace is not trusted"
        hint="Its trust dialog was never accepted."
        checked={context.untrusted ?? false}
        onChange={(isOn) => changeContext({ untrusted: isOn || undefined })}
      />
      <Checkbox
        label="Auto mode is unavailable"
        hint="Its circuit breaker has tripped."
        checked={context.autoCircuitBroken ?? false}
        onChange={(isOn) => changeContext({ autoCircuitBroken: isOn || undefined })}
      />
    </OptionGroup>
  );
}

function HooksGroup({ policy: { context } }: { readonly policy: ClaudePolicy }): ReactNode {
  return (
    <OptionGroup title="Hooks">
      <Select
        label="A PreToolUse hook answers"
        value={context.preToolUse ?? ""}
        options={[NO_ANSWER, "allow", "ask", "deny"]}
        onChange={(answer) => changeContext({ preToolUse: answer || undefined })}
      />
      <Select
        label="A PermissionRequest hook answers"
        value={context.permissionRequest ?? ""}
        options={[NO_ANSWER, "allow", "deny"]}
        onChange={(answer) => changeContext({ permissionRequest: answer || undefined })}
      />
      <Checkbox
        label="Early behaviour: a PreToolUse allow skips the rules"
        hint="Early releases worked this way. The modelled one does not."
        checked={context.hookAllowSkipsRules ?? false}
        onChange={(isOn) => changeContext({ hookAllowSkipsRules: isOn || undefined })}
      />
    </OptionGroup>
  );
}

function ImportedHooks({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  const hooks = compiledFor(policy).files.flatMap(({ source, hooks }) =>
    hooks.map((hook) => ({ ...hook, source })),
  );
  if (hooks.length === 0) return null;
  return (
    <div className="col-span-full min-w-0">
      <p className="mb-2 text-[13px] font-medium">
        Hooks in these settings. They are listed and never run, so pick their answer above.
      </p>
      <ul
        aria-label="Hooks in these settings"
        tabIndex={0}
        className="max-h-48 divide-y overflow-y-auto rounded-lg border text-[13px]"
      >
        {hooks.map(({ source, event, matcher, action }, index) => (
          <li key={index} className="px-3 py-1.5">
            <span className="text-muted block text-xs wrap-anywhere">
              {visible([event, matcher, `${source} settings`].filter(Boolean).join(" · "))}
            </span>
            <Code truncate>{action}</Code>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function PlaceOptions({
  policy: { settings, context },
}: {
  readonly policy: ClaudePolicy;
}): ReactNode {
  return (
    <>
      {settings.flag !== undefined && (
        <PathField
          label="File given to --settings"
          value={context.flagFile ?? ""}
          onChange={(flagFile) => changeContext({ flagFile })}
        />
      )}
      <OtherInput />
    </>
  );
}

export function SessionAndHookOptions({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  return (
    <>
      <SessionGroup policy={policy} />
      <HooksGroup policy={policy} />
      <ImportedHooks policy={policy} />
    </>
  );
}
