import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import type { Trace } from "@/lib/trace/trace";
import { parseLines } from "@/lib/engines/claude/node/recorder/recording";

export const TRACES_FILE = join(import.meta.dirname, "../fixtures/released/traces.jsonl.br");

/** The traces of one recorded scenario. `line` counts from 0 in the topic's file. */
export interface FrozenScenario {
  topic: string;
  line: number;
  traces: Trace[];
}

export function readFrozenTraces() {
  return parseLines<FrozenScenario>(brotliDecompressSync(readFileSync(TRACES_FILE)).toString());
}
