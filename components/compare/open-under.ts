import { dequal } from "dequal/lite";
import type { Policy } from "@/lib/policy/policy";
import { useOpenPolicy } from "@/lib/store/policy";
import { openPreview } from "@/lib/store/preview";

/** An example of a change shows what it claims only under the changed policy. That is previewed unless it is open. */
export function openUnder(after: Policy): void {
  if (dequal(after, useOpenPolicy.getState().policy)) return;
  void openPreview(after, { subject: "the new side of the comparison", from: location.pathname });
}
