import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseLines, type Recording } from "../recorder/recording";

const FOLDER = join(import.meta.dirname, "decisions");

export const TOPICS = readdirSync(FOLDER).map((file) => basename(file, ".jsonl"));

export function fileOf(topic: string) {
  return join(FOLDER, `${topic}.jsonl`);
}

export function readTopic(topic: string) {
  return parseLines<Recording>(readFileSync(fileOf(topic), "utf8"));
}
