"use client";

import type { ReactNode } from "react";
import { Select } from "@/components/ui/fields";
import { HARNESS_MODES } from "@/lib/engines/harness/config";
import { updateHarness, useHarnessPolicy } from "./use-harness";

const CHOICES = HARNESS_MODES.map((value) => ({ value, label: `Mode: ${value}` }));

/** The harness's part of the playground's toolbar. */
export function HarnessOptions(): ReactNode {
  const { mode } = useHarnessPolicy().harness;
  return (
    <Select
      small
      hideLabel
      label="Mode"
      value={mode}
      options={CHOICES}
      onChange={(next) => updateHarness({ mode: next })}
    />
  );
}
