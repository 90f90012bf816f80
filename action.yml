name: oprules
description: Checks which nodes of TFLite and LiteRT models each backend takes, and annotates what got worse.
inputs:
  args:
    description: Arguments for `rules check`, split at white space. With none, it reads oprules.yaml.
    default: ""
  working-directory:
    description: The folder to run in.
    default: "."
runs:
  using: composite
  steps:
    - name: Build oprules
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund
    - name: rules check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The arguments pass through the environment so that the shell never runs them, and -f leaves globs to `rules`.
      env:
        RULES_ARGS: ${{ inputs.args }}
      run: |
        set -f
        node "$GITHUB_ACTION_PATH/bin/rules.cjs" check $RULES_ARGS --format github --output "markdown=$GITHUB_STEP_SUMMARY"
