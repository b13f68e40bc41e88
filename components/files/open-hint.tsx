import Link from "next/link";
import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { useFiles } from "@/lib/store/files/state";

/** For a site that has no files behind it. */
export function OpenHint(): ReactNode {
  if (useFiles(({ connection }) => connection !== undefined)) return null;
  return (
    <p className="text-muted text-[13px]">
      To work on your real files and see each prompt as it happens, run <Code>whyask open</Code> on your
      machine.{" "}
      <Link
        href="/docs/guides/open-your-files/"
        prefetch={false}
        className="hover:text-ink underline underline-offset-2"
      >
        How to get it
      </Link>
    </p>
  );
}
