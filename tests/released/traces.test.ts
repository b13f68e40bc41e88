import { expect, test } from "vitest";
import { compare } from "../conformance/compare";
import { readTopic, TOPICS } from "../conformance/topics";
import { readFrozenTraces } from "./frozen-traces";

const frozen = readFrozenTraces();

test.each(TOPICS)("the traces of %s are those of the release", (topic) => {
  const recordings = readTopic(topic);
  for (const { line, traces } of frozen.filter((scenario) => scenario.topic === topic))
    expect(compare(recordings[line]).map(({ trace }) => trace)).toEqual(traces);
});
