import type { Random } from "./random";
import {
  FILLERS,
  FILTERS,
  HEREDOC_BODIES,
  PREFIXES,
  READING,
  REDIRECTS,
  WORKING,
  WRITING,
} from "./vocabulary";

export function fill(random: Random, template: string): string {
  return template.replace(/<(\w+)>/g, (whole, name: string) =>
    FILLERS[name] ? random.pick(FILLERS[name]) : whole,
  );
}

/** The few templates that one scenario draws both its rules and its commands from, so that they meet. */
export function drawRepertoire(random: Random): string[] {
  return [
    ...random.some(7, 10, () => random.pick(READING)),
    ...random.some(2, 3, () => random.pick(WRITING)),
    ...random.some(4, 7, () => random.pick(WORKING)),
  ];
}

/** Draws command lines in the shapes and proportions in which agents write them. */
export function commandDrawer(random: Random, repertoire: readonly string[]): () => string {
  const bare = () => fill(random, random.pick(repertoire));
  const simple = () =>
    [
      random.chance(0.08) && random.pick(PREFIXES),
      bare(),
      random.chance(0.25) && fill(random, random.pick(REDIRECTS)),
    ]
      .filter(Boolean)
      .join(" ");
  const piped = () => [simple(), ...random.some(1, 2, () => fill(random, random.pick(FILTERS)))].join(" | ");
  const step = () => (random.chance(0.25) ? piped() : simple());
  const cd = () => (random.chance(0.25) ? [fill(random, "cd <dir>")] : []);
  const chain = () =>
    [...cd(), ...random.some(2, 3, step)].reduce(
      (line, next) =>
        line +
        random.weighted([
          [7, " && "],
          [2, "; "],
          [1, " || "],
        ]) +
        next,
    );
  const lines = () =>
    [...cd(), ...random.some(2, 3, () => (random.chance(0.1) ? "# next step" : step()))].join(
      random.weighted([
        [8, "\n"],
        [1, " && \\\n  "],
        [1, " &&\n"],
      ]),
    );

  const body = () => random.pick(HEREDOC_BODIES);
  const marker = () =>
    random.weighted([
      [6, "'EOF'"],
      [1, "EOF"],
      [1, ' "EOF"'],
    ]);
  const message = () => `"$(cat <<'EOF'\n${body()}\nEOF\n)"`;
  const heredoc = () =>
    (random.chance(0.3) ? `${random.chance(0.5) ? fill(random, "cd <dir>") : simple()} && ` : "") +
    random.weighted<() => string>([
      [3, () => `git commit -m ${message()}${random.chance(0.3) ? ` && ${step()}` : ""}`],
      [1, () => `gh pr create --title "A title" --body ${message()}`],
      [2, () => `${fill(random, "cat > <out>")} <<${marker()}\n${body()}\nEOF`],
      [3, () => `python3 - <<${marker()}\n${body()}\nEOF${random.chance(0.3) ? `\n${step()}` : ""}`],
      [1, () => `cat <<${marker()} ${fill(random, random.pick(["> <out>", "| tee <out>"]))}\n${body()}\nEOF`],
    ])();

  const nested = () =>
    random.pick<() => string>([
      () => `for f in src/*.ts; do ${simple()}; done`,
      () => `for f in a b; do echo "$f"; ${simple()}; done`,
      () => `if ${bare()}; then ${simple()}; fi`,
      () => `(${chain()})`,
      () => `{ ${simple()}; ${simple()}; }`,
      () => `${bare()} $(${bare()})`,
      () => `echo "result: $(${step()})"`,
      () => `OUT=$(${step()}); echo "got $OUT"`,
      () => `DIR=src; ${bare()} "$DIR"`,
      () => `${simple()} &`,
      () => `${bare()} | while read line; do ${simple()}; done`,
    ])();

  return () =>
    random.weighted<() => string>([
      [30, simple],
      [23, piped],
      [21, chain],
      [10, lines],
      [10, heredoc],
      [6, nested],
    ])();
}
