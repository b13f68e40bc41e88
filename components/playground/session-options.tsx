import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { DraftField } from "@/components/ui/draft-field";
import { Checkbox, Select } from "@/components/ui/fields";
import { compiledFor } from "@/lib/policy/judge";
import type { ClaudePolicy } from "@/lib/policy/policy";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { OtherInput } from "./other-input";
import { changeContext } from "./session";

const NO_ANSWER = { value: "", label: "nothing" } as const;

function Group({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col gap-3">
      <legend className="text-muted mb-2 text-xs font-semibold tracking-wide uppercase">{title}</legend>
      {children}
    </fieldset>
  );
}

function PathField({
  label,
  field,
  value,
}: {
  readonly label: string;
  readonly field: "home" | "cwd" | "flagFile";
  readonly value: string;
}): ReactNode {
  return (
    <DraftField
      mono
      label={label}
      value={value}
      check={(text) =>
        /^(\/|[a-z]:[\\/])/i.test(text.trim()) ? undefined : "Give an absolute path, such as /home/dev."
      }
      onChange={(text) => changeContext({ [field]: text.trim().replace(/(?<=[^:/])\/+$/, "") })}
    />
  );
}

function SessionGroup({ policy: { context } }: { readonly policy: ClaudePolicy }): ReactNode {
  return (
    <Group title="Session">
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
    </Group>
  );
}

function HooksGroup({ policy: { context } }: { readonly policy: ClaudePolicy }): ReactNode {
  return (
    <Group title="Hooks">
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
    </Group>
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

export function SessionOptions(): ReactNode {
  const policy = usePolicy();
  return (
    <div className="grid gap-6 md:grid-cols-3">
      <Group title="Place">
        <PathField label="Working directory" field="cwd" value={policy.context.cwd} />
        <PathField label="Home directory" field="home" value={policy.context.home} />
        {policy.kind === "claude" && policy.settings.flag !== undefined && (
          <PathField
            label="File given to --settings"
            field="flagFile"
            value={policy.context.flagFile ?? ""}
          />
        )}
        {policy.kind === "claude" && <OtherInput />}
      </Group>
      {policy.kind === "claude" && (
        <>
          <SessionGroup policy={policy} />
          <HooksGroup policy={policy} />
          <ImportedHooks policy={policy} />
        </>
      )}
    </div>
  );
}
