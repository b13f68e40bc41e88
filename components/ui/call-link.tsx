"use client";

import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import type { CallContext } from "@/lib/engines/engine";
import { openCall } from "@/lib/store/playground";
import { describeCall, type Call } from "@/lib/trace/call";
import { Code } from "./code";

interface CallLinkProps {
  readonly call: Call;
  /** The call's own working directory and mode, where they are not the policy's. */
  readonly context?: CallContext;
  readonly truncate?: boolean;
  readonly onOpen?: () => void;
  readonly className?: string;
  /** Shown in place of the call's text. */
  readonly children?: ReactNode;
}

/** A call that opens its trace in the playground. */
export function CallLink({ call, context, truncate, onOpen, className, children }: CallLinkProps): ReactNode {
  return (
    <Link
      href="/"
      prefetch={false}
      onNavigate={() => {
        openCall(call, context);
        onOpen?.();
      }}
      className={clsx("decoration-edge hover:decoration-ink min-w-0 underline underline-offset-4", className)}
    >
      {children ?? <Code truncate={truncate}>{describeCall(call)}</Code>}
    </Link>
  );
}
