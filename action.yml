name: flowvet
description: Checks LLM workflows, and marks each problem in the pull request.
branding: { icon: check-circle, color: green }

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: "."
  args:
    description: More arguments for `flowvet check`, such as `--deny-warnings`. Put quotes around one that has a space.
    default: ""
  version:
    description: The release whose wheel to install, such as 0.1.0. Without one, flowvet is built from the Action's source.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        # The job's later steps keep their own Python.
        update-environment: false
    - shell: bash
      # Inputs go through the environment, so that the shell never reads one as code.
      env:
        FLOWVET_PATHS: ${{ inputs.paths }}
        FLOWVET_ARGS: ${{ inputs.args }}
        FLOWVET_VERSION: ${{ inputs.version }}
        FLOWVET_PYTHON: ${{ steps.python.outputs.python-path }}
        # With `uses: ./`, the Action has no repository of its own.
        FLOWVET_REPOSITORY: ${{ github.action_repository || github.repository }}
        FLOWVET_TOKEN: ${{ inputs.version && github.token || '' }}
      run: bash "$GITHUB_ACTION_PATH/pkg-scripts/action.sh"
