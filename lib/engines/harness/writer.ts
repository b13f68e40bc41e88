import type { Writer } from "../engine";
import { HARNESS_EXPORT, HARNESS_LINK } from "./formats";
import type { HarnessPolicy } from "./policy";
import { applyHarnessEdits } from "./rows";

export const harnessWriter: Writer<HarnessPolicy> = {
  id: "harness",
  applyEdits: applyHarnessEdits,
  link: HARNESS_LINK,
  settingsExport: HARNESS_EXPORT,
};
