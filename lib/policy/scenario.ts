import * as z from "zod/mini";
import { bashCall, type Call } from "../trace/call";

/** A call in a line of `whyask batch`. A string is a Bash command. */
export const scenarioCallSchema = z.pipe(
  z.union([
    z.string(),
    z.object({ tool: z.string(), input: z._default(z.record(z.string(), z.unknown()), {}) }),
  ]),
  z.transform((call): Call => (typeof call === "string" ? bashCall(call) : call)),
);

export { NOT_A_SCENARIO } from "./validate";
