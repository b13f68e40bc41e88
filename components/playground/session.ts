import type { ClaudeContext } from "@/lib/engines/claude/context";
import type { Policy } from "@/lib/policy/policy";
import { dropCallContext } from "@/lib/store/playground";
import { updatePolicy } from "@/lib/store/policy";
import { mainFieldOf, type Call } from "@/lib/trace/call";
import { visible } from "@/lib/trace/visible";

export function changeContext(change: Partial<ClaudeContext>): void {
  dropCallContext();
  updatePolicy((policy) => ({ ...policy, context: { ...policy.context, ...change } }) as Policy);
}

/** The options in a few words, so that none of them changes a verdict from out of sight. */
export function summariseSession(policy: Policy): string {
  const { home, cwd } = policy.context;
  const folder = visible(cwd.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd);
  if (policy.kind === "harness") return folder;
  const { session, preToolUse, permissionRequest, hookAllowSkipsRules, untrusted, autoCircuitBroken } =
    policy.context;
  return [
    folder,
    session,
    !preToolUse && !permissionRequest && "no hooks",
    preToolUse && `PreToolUse: ${preToolUse}`,
    permissionRequest && `PermissionRequest: ${permissionRequest}`,
    hookAllowSkipsRules && "early hook behaviour",
    untrusted && "untrusted",
    autoCircuitBroken && "auto unavailable",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The input besides the command, path or URL. */
export function otherInputOf({ tool, input }: Call): Call["input"] {
  const { [mainFieldOf(tool) ?? ""]: subject, ...others } = input;
  return others;
}
