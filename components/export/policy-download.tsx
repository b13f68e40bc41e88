import type { ComponentProps, ReactNode } from "react";
import type { Button } from "@/components/ui/button";
import { DownloadButton } from "@/components/ui/download-button";
import type { HookInstall } from "@/lib/engines/engine";
import { writePolicyFile } from "@/lib/formats/policy-file";
import type { Policy } from "@/lib/policy/policy";

export function policyFileName({ name }: Policy): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["policy"];
  return `${words.slice(0, 8).join("-")}.whyask.json`;
}

/** The name under which the hook looks for the policy file. */
export function hookFileName({ policyFile }: HookInstall): string | undefined {
  return /[^/]+$/.exec(policyFile.trim())?.[0];
}

export function PolicyDownload({
  policy,
  fileName = policyFileName(policy),
  ...props
}: { readonly policy: Policy; readonly fileName?: string } & ComponentProps<typeof Button>): ReactNode {
  return (
    <DownloadButton fileName={fileName} text={writePolicyFile(policy)} {...props}>
      Download the policy file
    </DownloadButton>
  );
}
