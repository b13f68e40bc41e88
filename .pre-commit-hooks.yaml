# These start the whyask that is on PATH. See docs/guides/guard-a-team.md.
- id: whyask-lint
  name: whyask lint
  description: Fail on a Claude Code rule or settings file that does not do what it says.
  entry: whyask lint --shared
  language: system
  pass_filenames: false
  files: ^\.claude/

- id: whyask-test
  name: whyask test
  description: Run the tests and guarantees in .claude/whyask.json.
  entry: whyask test --shared --if-any
  language: system
  pass_filenames: false
  files: ^\.claude/

# A deleted file matches no pattern, and deleting the settings takes their deny rules away.
- id: whyask-diff
  name: whyask diff
  description: Fail on a commit that makes Claude Code's settings looser.
  entry: whyask diff --base HEAD
  language: system
  pass_filenames: false
  always_run: true
