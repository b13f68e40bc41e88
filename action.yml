name: whyask
description: Show what a change to Claude Code's settings lets run, and check the policy's tests and guarantees.

inputs:
  base:
    description: The git ref to compare with.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  directory:
    description: The project's folder.
    default: .
  managed:
    description: A managed settings file to judge under.
    default: ""
  baseline:
    description: A file from `whyask lint --write-baseline`, whose findings do not fail the check.
    default: ""
  require-proof:
    description: With `true`, also fail on what whyask cannot judge, such as a changed hook.
    default: "false"
  verify:
    description: One or two releases of Claude Code to put the policy to, with a space between them.
    default: ""

runs:
  using: composite
  steps:
    # In the Action's own folder, so that no package.json or .npmrc of the pull request is read.
    - name: Build whyask
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --ignore-scripts --include=dev --no-audit --no-fund
        node --input-type=module --eval 'await (await import("./scripts/bundle.mjs")).bundle("dist/js")'

    - name: Install the jail for verify
      if: inputs.verify != ''
      shell: bash
      env:
        RUNNER_KIND: ${{ runner.environment }}
      run: |
        if ! command -v bwrap || ! command -v socat; then
          sudo apt-get update
          sudo apt-get install --yes bubblewrap socat
        fi
        # Ubuntu 24.04 keeps bubblewrap from making namespaces. That is lifted only on a runner that is thrown away.
        if [ "$RUNNER_KIND" = github-hosted ] && [ -e /proc/sys/kernel/apparmor_restrict_unprivileged_userns ]; then
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
        fi

    # Inputs arrive as variables, so that none is ever read as shell text.
    - name: Check the settings
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        DIRECTORY: ${{ inputs.directory }}
        MANAGED: ${{ inputs.managed }}
        BASELINE: ${{ inputs.baseline }}
        REQUIRE_PROOF: ${{ inputs.require-proof }}
        VERIFY: ${{ inputs.verify }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
