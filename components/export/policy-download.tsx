import type { ComponentProps, ReactNode } from "react";
import type { Button } from "@/components/ui/button";
import { DownloadButton } from "@/components/ui/download-button";
import { writePolicyFile } from "@/lib/formats/policy-file";
import type { Policy } from "@/lib/policy/policy";

export function policyFileName({ name }: Policy): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["policy"];
  return `${words.slice(0, 8).join("-")}.whyask.json`;
}

export function PolicyDownload({
  policy,
  ...props
}: { readonly policy: Policy } & ComponentProps<typeof Button>): ReactNode {
  return (
    <DownloadButton fileName={policyFileName(policy)} text={writePolicyFile(policy)} {...props}>
      Download the policy file
    </DownloadButton>
  );
}
