import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseLines, type Recording } from "@/lib/engines/claude/node/recorder/recording";

function topicsIn(folder: string) {
  return readdirSync(join(import.meta.dirname, folder)).map((file) => basename(file, ".jsonl"));
}

export const TOPICS = topicsIn("decisions");
/** The cases that need folders laid out. */
export const LAYOUT_TOPICS = topicsIn("layouts").map((topic) => `layouts/${topic}`);

export function fileOf(topic: string) {
  return join(import.meta.dirname, topic.includes("/") ? "" : "decisions", `${topic}.jsonl`);
}

export function readTopic(topic: string) {
  return parseLines<Recording>(readFileSync(fileOf(topic), "utf8"));
}
