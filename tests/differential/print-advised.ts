// Prints 300 generated calls that prompt, each under its policy with the advised rules added.
// usage: npx tsx tests/differential/print-advised.ts | npm run --silent record > tests/conformance/decisions/advice.jsonl
import { drawAdvised } from "./advised";

const [SEED, SAMPLE_SIZE] = [4, 300];

const withAdvice = [...drawAdvised(SEED, 6000)].filter(({ advice }) => advice.add);
const step = Math.floor(withAdvice.length / SAMPLE_SIZE);
for (const { scenario, call, advice, advised } of withAdvice
  .filter((_, index) => index % step === 0)
  .slice(0, SAMPLE_SIZE)) {
  const settings = Object.fromEntries(
    Object.entries(advised.settings).map(([source, text]) => [source, JSON.parse(text)]),
  );
  // Claude Code ignores an additional directory that does not exist, and these files create them.
  const needsFiles = call.tool === "Read" || JSON.stringify(settings).includes("additionalDirectories");
  const files = needsFiles ? scenario.files : undefined;
  console.log(
    JSON.stringify({ ...scenario, name: advice.add!.rules.join(" "), settings, files, calls: [call] }),
  );
}
